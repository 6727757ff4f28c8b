apiVersion: v1
kind: Service
metadata: {name: etcd}
spec: {selector: {app: etcd}, ports: [{port: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: kube-apiserver}
spec: {selector: {app: kube-apiserver}, ports: [{port: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: openshift-apiserver}
spec: {selector: {app: openshift-apiserver}, ports: [{port: 8080}]}

apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
authentication:
  x509: {clientCAFile: /run/node/ca.crt}
# Should it want a sysctl that the file `sysctls` lacks, it exits and does not write it.
protectKernelDefaults: true
volumePluginDir: /var/lib/kubelet/volume-plugins
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
oomScoreAdj: 0
resolvConf: ""
clusterDNS: [172.30.0.10]
# The disk is the host's, however full that is, and no image could be pulled again.
imageGCHighThresholdPercent: 100
evictionHard: {nodefs.available: 100Mi, imagefs.available: 100Mi}
nodeStatusUpdateFrequency: 2s

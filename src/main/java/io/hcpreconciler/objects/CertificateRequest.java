package io.hcpreconciler.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.io.StringReader;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;

/** A CertificateSigningRequest, as kubelets make them. */
public record CertificateRequest(Resource resource) {
  private static final String BOOTSTRAPPER =
      "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper";
  private static final String NODE_USER = "system:node:";

  /** Neither approved, denied nor failed. */
  public boolean isPending() {
    return resource.conditions().isEmpty();
  }

  /** Whether a kubelet asks for the certificate with which it reports to the API server. */
  public boolean isForClient() {
    return signer().equals("kubernetes.io/kube-apiserver-client-kubelet")
        && (username().equals(BOOTSTRAPPER) || username().startsWith(NODE_USER));
  }

  /** Whether a kubelet asks for the certificate with which it serves logs and exec. */
  public boolean isForServing() {
    return signer().equals("kubernetes.io/kubelet-serving") && username().startsWith(NODE_USER);
  }

  /** The node that it is for; "" if neither its requester nor its subject says. */
  public String nodeName() {
    String user = username().startsWith(NODE_USER) ? username() : commonName();
    return user.startsWith(NODE_USER) ? user.substring(NODE_USER.length()) : "";
  }

  private String commonName() {
    return request().stream()
        .flatMap(request -> Stream.of(request.getSubject().getRDNs(BCStyle.CN)))
        .map(name -> name.getFirst().getValue().toString())
        .findFirst()
        .orElse("");
  }

  private Optional<PKCS10CertificationRequest> request() {
    try (PEMParser pem =
        new PEMParser(
            new StringReader(
                new String(
                    Base64.getMimeDecoder().decode(Json.text(resource.json(), "/spec/request")),
                    UTF_8)))) {
      return pem.readObject() instanceof PKCS10CertificationRequest request
          ? Optional.of(request)
          : Optional.empty();
    } catch (IOException | RuntimeException e) {
      return Optional.empty(); // whoever may create a request chooses these bytes
    }
  }

  private String signer() {
    return Json.text(resource.json(), "/spec/signerName");
  }

  private String username() {
    return Json.text(resource.json(), "/spec/username");
  }
}

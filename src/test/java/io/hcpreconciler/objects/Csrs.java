package io.hcpreconciler.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Map;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.ExtensionsGenerator;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;

/** The specs of certificate requests, as kubelets make them. */
public final class Csrs {
  public static final String BOOTSTRAPPER =
      "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper";
  public static final String BOOTSTRAPPERS =
      "system:serviceaccounts:openshift-machine-config-operator";

  private Csrs() {}

  public static String client(String node) {
    return spec(
        "kube-apiserver-client-kubelet",
        "client auth",
        BOOTSTRAPPER,
        BOOTSTRAPPERS,
        encode(subject(node)));
  }

  public static String serving(String node, String... names) {
    return spec(
        "kubelet-serving",
        "server auth",
        "system:node:" + node,
        "system:nodes",
        encode(subject(node), names));
  }

  /** Replaces a spec's request. A name is "dns:", "ip:" or "uri:" and its value, or "ca:". */
  public static String asking(String subject, String... names) {
    return "{spec: {request: '" + encode(subject, names) + "'}}";
  }

  public static String subject(String node) {
    return "O=system:nodes,CN=system:node:" + node;
  }

  private static String spec(
      String signer, String usage, String user, String group, String request) {
    return "{spec: {signerName: kubernetes.io/%s, usages: [digital signature, %s], username: '%s', groups: ['%s'], request: '%s'}}"
        .formatted(signer, usage, user, group, request);
  }

  private static String encode(String subject, String... names) {
    try {
      KeyPair key = KeyPairGenerator.getInstance("EC").generateKeyPair();
      JcaPKCS10CertificationRequestBuilder request =
          new JcaPKCS10CertificationRequestBuilder(new X500Name(subject), key.getPublic());
      ExtensionsGenerator extensions = new ExtensionsGenerator();
      for (String name : names) {
        String[] parts = name.split(":", 2);
        if (parts[0].equals("ca")) {
          extensions.addExtension(Extension.basicConstraints, true, new BasicConstraints(true));
        } else {
          int tag =
              Map.of(
                      "dns",
                      GeneralName.dNSName,
                      "ip",
                      GeneralName.iPAddress,
                      "uri",
                      GeneralName.uniformResourceIdentifier)
                  .get(parts[0]);
          extensions.addExtension(
              Extension.subjectAlternativeName,
              false,
              new GeneralNames(new GeneralName(tag, parts[1])));
        }
      }
      if (!extensions.isEmpty()) {
        request.addAttribute(
            PKCSObjectIdentifiers.pkcs_9_at_extensionRequest, extensions.generate());
      }
      StringWriter text = new StringWriter();
      try (JcaPEMWriter pem = new JcaPEMWriter(text)) {
        pem.writeObject(
            request.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key.getPrivate())));
      }
      return Base64.getEncoder().encodeToString(text.toString().getBytes(UTF_8));
    } catch (IOException | GeneralSecurityException | OperatorCreationException e) {
      throw new IllegalStateException(e);
    }
  }
}

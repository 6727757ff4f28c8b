package io.hcpreconciler.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.pkcs.Attribute;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x500.AttributeTypeAndValue;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;

/**
 * What a PKCS#10 request asks for.
 *
 * @param asksForMore whether it has anything else, which a kubelet's never has
 */
record RequestedCertificate(
    List<String> commonNames,
    List<String> organizations,
    List<String> hostnames,
    List<InetAddress> addresses,
    boolean asksForMore) {
  /** Empty if it is no such request: whoever may create one chooses these bytes. */
  static Optional<RequestedCertificate> parse(String base64) {
    try (PEMParser pem =
        new PEMParser(
            new StringReader(new String(Base64.getMimeDecoder().decode(base64), UTF_8)))) {
      return pem.readObject() instanceof PKCS10CertificationRequest request
          ? Optional.of(of(request))
          : Optional.empty();
    } catch (IOException | RuntimeException e) {
      return Optional.empty();
    }
  }

  private static RequestedCertificate of(PKCS10CertificationRequest request) throws IOException {
    List<AttributeTypeAndValue> subject =
        Stream.of(request.getSubject().getRDNs())
            .flatMap(name -> Stream.of(name.getTypesAndValues()))
            .toList();
    List<String> commonNames = values(subject, BCStyle.CN);
    List<String> organizations = values(subject, BCStyle.O);
    List<String> hostnames = new ArrayList<>();
    List<InetAddress> addresses = new ArrayList<>();
    boolean more = subject.size() > commonNames.size() + organizations.size();
    // Every value of every attribute, since parsers differ in which of them they heed.
    for (Attribute attribute : request.getAttributes()) {
      if (!attribute.getAttrType().equals(PKCSObjectIdentifiers.pkcs_9_at_extensionRequest)
          || attribute.getAttrValues().size() != 1) {
        more = true;
        continue;
      }
      Extensions extensions = Extensions.getInstance(attribute.getAttributeValues()[0]);
      more |=
          !Stream.of(extensions.getExtensionOIDs())
              .allMatch(Extension.subjectAlternativeName::equals);
      GeneralNames names =
          GeneralNames.fromExtensions(extensions, Extension.subjectAlternativeName);
      for (GeneralName name : names == null ? new GeneralName[0] : names.getNames()) {
        switch (name.getTagNo()) {
          case GeneralName.dNSName -> hostnames.add(((ASN1String) name.getName()).getString());
          case GeneralName.iPAddress ->
              addresses.add(
                  InetAddress.getByAddress(
                      ASN1OctetString.getInstance(name.getName()).getOctets()));
          default -> more = true;
        }
      }
    }
    return new RequestedCertificate(commonNames, organizations, hostnames, addresses, more);
  }

  private static List<String> values(
      List<AttributeTypeAndValue> subject, ASN1ObjectIdentifier type) {
    return subject.stream()
        .filter(each -> each.getType().equals(type))
        .map(each -> ((ASN1String) each.getValue()).getString())
        .toList();
  }
}

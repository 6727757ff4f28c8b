package io.hcpreconciler.objects;

import com.google.common.net.InetAddresses;
import io.hcpreconciler.support.Json;
import java.net.InetAddress;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a name under an IngressController's domain resolved to, where the job ran. It has the
 * controller's name.
 */
public record DnsAnswer(Resource resource) {
  public static DnsAnswer of(Api api, String controller, String host, List<InetAddress> addresses) {
    ObjectNode json = Kind.DNS_ANSWER.trim(Json.object()).put("host", host);
    json.putObject("metadata").put("name", controller);
    addresses.stream()
        .map(InetAddresses::toAddrString)
        .distinct()
        .sorted()
        .forEach(json.putArray("addresses")::add);
    return new DnsAnswer(new Resource(api, json));
  }

  public String host() {
    return Json.text(resource.json(), "/host");
  }

  /** None if the name did not resolve in time. */
  public List<String> addresses() {
    return Json.list(resource.json(), "/addresses").stream()
        .map(each -> Json.text(each, ""))
        .toList();
  }

  public boolean leadsTo(Node node) {
    return node.addresses("InternalIP", "ExternalIP").stream()
        // One IPv6 address has many spellings.
        .filter(address -> !address.contains("%") && InetAddresses.isInetAddress(address))
        .map(address -> InetAddresses.toAddrString(InetAddresses.forString(address)))
        .anyMatch(addresses()::contains);
  }
}

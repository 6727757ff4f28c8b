package io.hcpreconciler.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The one etcd behind every plane, each of which has a key prefix of its own. */
final class Etcd {
  private static final int TRANSACTION_SIZE = 128;

  private final URI url = URI.create("http://127.0.0.1:" + Scratch.freePort());
  private final Api gateway = new Api(url, Io.unchecked(SSLContext::getDefault));

  Etcd() {
    String peer = "http://127.0.0.1:" + Scratch.freePort();
    Child process =
        Child.start(
            List.of(
                Conda.KUBERNETES.program("etcd").toString(),
                "--data-dir=" + Scratch.folder("etcd"),
                "--unsafe-no-fsync",
                "--listen-client-urls=" + url,
                "--advertise-client-urls=" + url,
                "--listen-peer-urls=" + peer,
                "--initial-advertise-peer-urls=" + peer,
                "--initial-cluster=default=" + peer));
    process.awaitWhileAlive("etcd is healthy", () -> gateway.answers("/health"));
  }

  URI url() {
    return url;
  }

  List<String> keys(String prefix) {
    // '0' is the character after '/', so the range holds all that is under the prefix.
    ObjectNode range =
        Manifests.JSON
            .createObjectNode()
            .put("key", encode(prefix + "/"))
            .put("range_end", encode(prefix + "0"))
            .put("keys_only", true);
    return post("range", range)
        .path("kvs")
        .valueStream()
        .map(entry -> new String(Base64.getDecoder().decode(entry.get("key").asString()), UTF_8))
        .toList();
  }

  void delete(List<String> keys) {
    for (int from = 0; from < keys.size(); from += TRANSACTION_SIZE) {
      ObjectNode transaction = Manifests.JSON.createObjectNode();
      ArrayNode operations = transaction.putArray("success");
      for (String key : keys.subList(from, Math.min(keys.size(), from + TRANSACTION_SIZE))) {
        operations.addObject().putObject("request_delete_range").put("key", encode(key));
      }
      post("txn", transaction);
    }
  }

  private JsonNode post(String method, JsonNode body) {
    return gateway.call("POST", "/v3/kv/" + method, "application/json", body);
  }

  private static String encode(String key) {
    return Base64.getEncoder().encodeToString(key.getBytes(UTF_8));
  }
}

package io.hcpreconciler.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import javax.net.ssl.SSLContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A small Kubernetes client, independent of the product's. An empty namespace means none, or all.
 */
public class Api {
  private static final String JSON = "application/json";

  private final URI url;
  private final HttpClient http;

  Api(URI url, SSLContext tls) {
    this.url = url;
    this.http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .sslContext(tls)
            .build();
  }

  /** An answer of any status. */
  public record Response(int code, String body) {
    public boolean ok() {
      return code / 100 == 2;
    }

    public ObjectNode json() {
      return (ObjectNode) Manifests.JSON.readTree(body);
    }
  }

  /** The server refused a request. */
  public static final class Refusal extends RuntimeException {
    private final int code;

    Refusal(String request, Response response) {
      super(request + ": " + response.code() + " " + response.body());
      code = response.code();
    }

    public int code() {
      return code;
    }
  }

  public URI url() {
    return url;
  }

  /** Any request. Unlike the other methods, this returns a refusal and does not throw it. */
  public Response request(String method, String path, String contentType, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(url.resolve(path))
            .timeout(Wait.LIMIT)
            .header("Content-Type", contentType)
            .method(method, BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> response = Io.unchecked(() -> http.send(request, BodyHandlers.ofString()));
    return new Response(response.statusCode(), response.body());
  }

  public Response request(String method, String path) {
    return request(method, path, JSON, "");
  }

  /** Whether the server is up and serves a path. */
  boolean answers(String path) {
    try {
      return request("GET", path).ok();
    } catch (UncheckedIOException e) {
      return false;
    }
  }

  /** Creates every document of a YAML text, in order. */
  public List<ObjectNode> create(String yaml) {
    return Manifests.parseAll(yaml).stream().map(this::create).toList();
  }

  /** Creates an object, with its status if it has one. */
  public ObjectNode create(JsonNode object) {
    ObjectNode created =
        call("POST", Kind.of(object).path(Manifests.namespace(object)), JSON, object);
    if (object.path("status").isEmpty() || Kind.of(object).equals(Kind.NODE)) {
      return created;
    }
    return patchStatus(created, object.get("status"));
  }

  /** Asks whether the server would admit an object, and stores nothing. */
  public Response dryRun(JsonNode object) {
    String path = Kind.of(object).path(Manifests.namespace(object));
    return request("POST", path + "?dryRun=All&fieldValidation=Strict", JSON, object.toString());
  }

  /** Creates those of the namespaces that do not exist. */
  public void namespaces(String... names) {
    for (String name : names) {
      String manifest = Manifests.object(Kind.NAMESPACE, "", name).toString();
      Response response = request("POST", Kind.NAMESPACE.path(""), JSON, manifest);
      if (!response.ok() && response.code() != 409) {
        throw new Refusal("create namespace " + name, response);
      }
    }
  }

  public ObjectNode get(Kind kind, String namespace, String name) {
    return call("GET", kind.path(namespace, name), JSON, "");
  }

  public Optional<ObjectNode> find(Kind kind, String namespace, String name) {
    Response response = request("GET", kind.path(namespace, name));
    if (!response.ok() && response.code() != 404) {
      throw new Refusal("GET " + kind.path(namespace, name), response);
    }
    return Optional.of(response).filter(Response::ok).map(Response::json);
  }

  public List<ObjectNode> list(Kind kind, String namespace) {
    return list(kind, namespace, "");
  }

  public List<ObjectNode> list(Kind kind, String namespace, String labelSelector) {
    String query = "?labelSelector=" + URLEncoder.encode(labelSelector, UTF_8);
    return call("GET", kind.path(namespace) + query, JSON, "")
        .path("items")
        .valueStream()
        .map(
            item ->
                ((ObjectNode) item).put("apiVersion", kind.apiVersion()).put("kind", kind.name()))
        .toList();
  }

  /** Applies a JSON patch if the YAML is a list, and a merge patch if it is a mapping. */
  public ObjectNode patch(JsonNode object, String yaml) {
    return patch(object, Manifests.parseAll(yaml).get(0));
  }

  public ObjectNode patch(JsonNode object, JsonNode patch) {
    String type = patch.isArray() ? "application/json-patch+json" : "application/merge-patch+json";
    return call("PATCH", path(object), type, patch);
  }

  /** Merges fields into the status, as in {@code patchStatus(pool, "replicas: 2")}. */
  public ObjectNode patchStatus(JsonNode object, String yaml) {
    return patchStatus(object, Manifests.parse(yaml));
  }

  public ObjectNode patchStatus(JsonNode object, JsonNode status) {
    JsonNode patch = Manifests.JSON.createObjectNode().set("status", status);
    return call("PATCH", path(object) + "/status", "application/merge-patch+json", patch);
  }

  /** Replaces an object, provided that its resource version is still current. */
  public ObjectNode replace(JsonNode object) {
    return call("PUT", path(object), JSON, object);
  }

  public ObjectNode replaceStatus(JsonNode object) {
    return call("PUT", path(object) + "/status", JSON, object);
  }

  /** Deletes with no grace period. An object with a UID is never mistaken for its successor. */
  public void delete(JsonNode object) {
    ObjectNode options = Manifests.JSON.createObjectNode().put("gracePeriodSeconds", 0);
    if (object.at("/metadata/uid").isString()) {
      options.putObject("preconditions").set("uid", object.at("/metadata/uid"));
    }
    call("DELETE", path(object), JSON, options);
  }

  /** Follows a kind in every namespace, starting with what exists. Ends with the connection. */
  CompletableFuture<?> watch(Kind kind, Flow.Subscriber<String> lines) {
    URI uri = url.resolve(kind.path("") + "?watch=true&resourceVersion=0");
    HttpRequest request =
        HttpRequest.newBuilder(uri)
            .header("Accept", JSON + ";as=PartialObjectMetadata;g=meta.k8s.io;v=v1")
            .build();
    return http.sendAsync(request, BodyHandlers.fromLineSubscriber(lines));
  }

  ObjectNode call(String method, String path, String contentType, Object body) {
    Response response = request(method, path, contentType, body.toString());
    if (!response.ok()) {
      throw new Refusal(method + " " + path, response);
    }
    return response.json();
  }

  private static String path(JsonNode object) {
    return Kind.of(object).path(Manifests.namespace(object), Manifests.name(object));
  }
}

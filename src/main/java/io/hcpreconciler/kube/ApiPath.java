package io.hcpreconciler.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.objects.Kind;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A resource's path and query. Names are escaped, so that they cannot reach another resource. */
public record ApiPath(List<String> segments, Map<String, String> query) {
  /** Every cluster has this namespace for as long as it exists. */
  public static final ApiPath KUBE_SYSTEM = of("v1", "namespaces", "").then("kube-system");

  /** A collection. The namespace is "" for a cluster-scoped kind, or for every namespace. */
  public static ApiPath of(String apiVersion, String plural, String namespace) {
    List<String> segments = new ArrayList<>(List.of(apiVersion.contains("/") ? "apis" : "api"));
    segments.addAll(List.of(apiVersion.split("/", -1)));
    if (!namespace.isEmpty()) {
      segments.addAll(List.of("namespaces", namespace));
    }
    segments.add(plural);
    return new ApiPath(List.copyOf(segments), Map.of());
  }

  public static ApiPath of(Kind kind, String namespace) {
    return of(kind.apiVersion(), kind.plural(), namespace);
  }

  /** An object by name, or an object's subresource. */
  public ApiPath then(String segment) {
    return new ApiPath(Stream.concat(segments.stream(), Stream.of(segment)).toList(), query);
  }

  public ApiPath with(String parameter, String value) {
    Map<String, String> more = new TreeMap<>(query);
    more.put(parameter, value);
    return new ApiPath(segments, more);
  }

  /** What RBAC must grant for a read of it, such as "list deployments.apps in namespace a". */
  String rightToRead() {
    boolean core = segments.get(0).equals("api");
    List<String> rest = segments.subList(core ? 2 : 3, segments.size());
    boolean namespaced = rest.size() > 2 && rest.get(0).equals("namespaces");
    List<String> target = namespaced ? rest.subList(2, rest.size()) : rest;
    return (target.size() == 1 ? "list " : "get ")
        + target.get(0)
        + (target.size() > 2 ? "/" + target.get(2) : "")
        + (core ? "" : "." + segments.get(1))
        + (namespaced ? " in namespace " + rest.get(1) : " across the cluster");
  }

  /** The path and query, as {@code KubernetesClient.raw} takes them. */
  public String encoded() throws ApiException {
    StringBuilder path = new StringBuilder();
    for (String segment : segments) {
      if (Set.of("", ".", "..").contains(segment)
          || segment.contains("/")
          || segment.contains("%")) {
        throw new ApiException(
            ApiException.Failure.UNUSABLE, "'" + segment + "' cannot be the name of an object");
      }
      path.append('/').append(escape(segment));
    }
    return path
        + (query.isEmpty()
            ? ""
            : query.entrySet().stream()
                .map(e -> e.getKey() + "=" + escape(e.getValue()))
                .collect(Collectors.joining("&", "?", "")));
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}

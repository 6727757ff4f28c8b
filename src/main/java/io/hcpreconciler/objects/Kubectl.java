package io.hcpreconciler.objects;

import io.hcpreconciler.support.Shell;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The commands that remedies suggest. */
public final class Kubectl {
  private Kubectl() {}

  /** Such as {@code kubectl -n clusters-a describe pod/etcd-0}. */
  public static String command(String verb, Resource object) {
    return command(verb, List.of(object.ref()));
  }

  /** For several objects of one namespace. */
  public static String command(String verb, List<ObjectRef> objects) {
    String namespace = objects.get(0).namespace();
    return "kubectl "
        + (namespace == null ? "" : "-n " + Shell.quote(namespace) + " ")
        + verb
        + objects.stream()
            .map(
                each -> " " + Shell.quote(each.kind().toLowerCase(Locale.ROOT) + "/" + each.name()))
            .collect(Collectors.joining());
  }
}

package io.hcpreconciler.rules;

import io.hcpreconciler.model.Resource;
import java.util.Locale;
import java.util.regex.Pattern;

/** Keeps a cluster's text as text in the commands that remedies suggest. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_./:@-]*");

  private Shell() {}

  /** One word for a POSIX shell. Ordinary names stay as they are. */
  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** Such as {@code kubectl -n clusters-a describe pod/etcd-0}. */
  public static String kubectl(String verb, Resource object) {
    String namespace = object.namespace().isEmpty() ? "" : "-n " + quote(object.namespace()) + " ";
    String target = object.kind().toLowerCase(Locale.ROOT) + "/" + object.name();
    return "kubectl " + namespace + verb + " " + quote(target);
  }
}

package io.hcpreconciler.finding;

import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Digest;
import java.util.regex.Pattern;

/** Names the files under {@code patches/}, and knows them again. */
public final class PatchFiles {
  public static final String FOLDER = "patches";

  private static final Pattern OURS =
      Pattern.compile("patches/[A-Za-z0-9_-]{1,200}-[0-9a-f]{12}(-\\d{2,4}\\.json|\\.yaml)");

  private PatchFiles() {}

  /** A cluster's name is somebody else's text, so only harmless characters of it are kept. */
  public static String stem(ClusterId cluster, String what, String fingerprint) {
    String safe = (cluster.name() + "-" + what).replaceAll("[^A-Za-z0-9-]|^-", "_");
    return FOLDER + "/" + safe.substring(0, Math.min(safe.length(), 160)) + "-" + fingerprint;
  }

  /** Stands for a fingerprint in the name of the one manifest that a cluster is re-created from. */
  public static String recreation(ClusterId cluster) {
    return Digest.of(cluster.key(), "recreate").substring(0, 12);
  }

  /** Whether a path relative to the output folder is one that {@link #stem} could have begun. */
  public static boolean isOurs(String path) {
    return OURS.matcher(path).matches();
  }
}

package io.hcpreconciler.objects;

import com.google.common.primitives.Ints;
import java.util.Objects;

/** The two numbers of a Deployment's or a NodePool's rolling update. */
public final class RollingUpdate {
  private RollingUpdate() {}

  /** Whether nothing old goes before something new works. A percentage rounds down. */
  public static boolean needsSurge(String maxUnavailable, int replicas) {
    int number = Objects.requireNonNullElse(Ints.tryParse(maxUnavailable.replace("%", "")), 0);
    return (maxUnavailable.endsWith("%") ? number * (long) replicas / 100 : number) == 0;
  }
}

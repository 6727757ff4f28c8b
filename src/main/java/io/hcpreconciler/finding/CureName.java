package io.hcpreconciler.finding;

import io.hcpreconciler.support.KebabCase;
import java.util.stream.Stream;

/** The cures that only their own name, or a reviewed report, allows. Reports store the names. */
public enum CureName implements KebabCase {
  RESUME,
  RESTART_COMPONENT,
  UNBLOCK_ROLLOUT,
  CORDON_NODE,
  REPLACE_MACHINE,
  NAME_STORAGE_CLASS;

  public static boolean isOne(String name) {
    return Stream.of(values()).anyMatch(each -> each.kebab().equals(name));
  }
}

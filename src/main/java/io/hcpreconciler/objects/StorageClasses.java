package io.hcpreconciler.objects;

import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;

/** All the StorageClasses of a management cluster. */
public record StorageClasses(List<Resource> all) {
  private static final List<String> DEFAULT_MARKS =
      List.of(
          "storageclass.kubernetes.io/is-default-class",
          "storageclass.beta.kubernetes.io/is-default-class");

  public Optional<Resource> named(String name) {
    return all.stream().filter(each -> each.name().equals(name)).findFirst();
  }

  public boolean hasDefault() {
    return all.stream()
        .anyMatch(
            each ->
                DEFAULT_MARKS.stream()
                    .anyMatch(mark -> "true".equals(each.annotations().get(mark))));
  }

  /** CDI has a default of its own for the disks of VMs. */
  public boolean hasDefaultForVms() {
    return hasDefault()
        || all.stream()
            .anyMatch(
                each ->
                    "true"
                        .equals(
                            each.annotations()
                                .get("storageclass.kubevirt.io/is-default-virt-class")));
  }

  /** That it has no such class, or for "" no default. */
  public static String lacks(String name) {
    return name.isEmpty()
        ? "the management cluster has no default StorageClass"
        : "StorageClass " + name + " does not exist on the management cluster";
  }

  /** As a line of evidence. */
  public String describe() {
    return all.isEmpty()
        ? "The management cluster has no StorageClass"
        : "The management cluster has "
            + Words.list(all.stream().map(Resource::name).toList())
            + (hasDefault() ? "" : ", and no default StorageClass");
  }
}

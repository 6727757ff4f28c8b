package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;

/** All the StorageClasses of a management cluster. */
public record StorageClasses(List<Resource> all) {
  private static final List<String> DEFAULT_MARKS =
      List.of(
          "storageclass.kubernetes.io/is-default-class",
          "storageclass.beta.kubernetes.io/is-default-class");

  /** CDI has a default of its own for the disks of VMs. */
  private static final List<String> VM_DEFAULT_MARKS =
      List.of("storageclass.kubevirt.io/is-default-virt-class");

  private static final String NO_PROVISIONER = "kubernetes.io/no-provisioner";

  public Optional<Resource> named(String name) {
    return all.stream().filter(each -> each.name().equals(name)).findFirst();
  }

  public boolean hasDefault() {
    return !marked(DEFAULT_MARKS).isEmpty();
  }

  public boolean hasDefaultForVms() {
    return hasDefault() || !marked(VM_DEFAULT_MARKS).isEmpty();
  }

  /** The only default class, or else the only class that provisions volumes. */
  public Optional<String> plainChoice() {
    return only(
        hasDefault()
            ? marked(DEFAULT_MARKS)
            : all.stream()
                .filter(each -> !Json.text(each.json(), "/provisioner").equals(NO_PROVISIONER))
                .toList());
  }

  public Optional<String> plainChoiceForVms() {
    return marked(VM_DEFAULT_MARKS).isEmpty() ? plainChoice() : only(marked(VM_DEFAULT_MARKS));
  }

  private List<Resource> marked(List<String> marks) {
    return all.stream()
        .filter(
            each -> marks.stream().anyMatch(mark -> "true".equals(each.annotations().get(mark))))
        .toList();
  }

  private static Optional<String> only(List<Resource> classes) {
    return classes.size() == 1 ? Optional.of(classes.get(0).name()) : Optional.empty();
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

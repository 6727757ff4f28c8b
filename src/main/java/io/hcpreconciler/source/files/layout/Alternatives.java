package io.hcpreconciler.source.files.layout;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.source.files.read.FileContents;
import io.hcpreconciler.source.files.read.FileObject;
import io.hcpreconciler.source.files.read.InputFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Sets apart the files that may use one name for different clusters: overlays of one base, and
 * scaffolds. Anywhere else, two objects of one name are copies that must agree.
 */
final class Alternatives {
  private Alternatives() {}

  static Collection<List<FileContents>> split(List<FileContents> files) {
    Map<String, Integer> uses = new HashMap<>();
    Map<String, Integer> scaffoldsIn = new HashMap<>();
    for (FileContents file : files) {
      hosted(file).forEach(object -> uses.merge(key(object), 1, Integer::sum));
      if (isScaffold(file)
          && hosted(file).anyMatch(object -> object.kind() == Kind.HOSTED_CLUSTER)) {
        scaffoldsIn.merge(file.entry().folder(), 1, Integer::sum);
      }
    }
    Map<String, List<FileContents>> groups = new TreeMap<>();
    for (FileContents file : files) {
      InputFile entry = file.entry();
      String group = "";
      if (file.isBuilt()
          && hosted(file).anyMatch(object -> uses.getOrDefault(key(object), 0) > 1)) {
        group = entry.path();
      } else if (isScaffold(file)) {
        group = scaffoldsIn.getOrDefault(entry.folder(), 0) > 1 ? entry.path() : entry.folder();
      }
      groups.computeIfAbsent(group, any -> new ArrayList<>()).add(file);
    }
    return groups.values();
  }

  private static boolean isScaffold(FileContents file) {
    return hosted(file).findAny().isPresent()
        && hosted(file)
            .map(
                object ->
                    object.kind() == Kind.NODE_POOL
                        ? object.text("/spec/clusterName")
                        : object.name())
            .allMatch(HostedCluster::isScaffoldName);
  }

  private static Stream<FileObject> hosted(FileContents file) {
    return file.objects().stream().filter(object -> LooseLayout.isHosted(object.kind()));
  }

  private static String key(FileObject object) {
    String namespace =
        object.namespace().isEmpty() ? LooseLayout.DEFAULT_NAMESPACE : object.namespace();
    return String.join("/", object.kind().kind(), namespace, object.name());
  }
}

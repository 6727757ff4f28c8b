package io.hcpreconciler.source.files;

import static io.hcpreconciler.source.files.Tree.contents;
import static io.hcpreconciler.source.files.Tree.held;
import static io.hcpreconciler.source.files.Tree.ids;
import static io.hcpreconciler.source.files.Tree.load;
import static io.hcpreconciler.source.files.Tree.source;
import static io.hcpreconciler.source.files.Tree.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.source.saved.SnapshotFolder;
import io.hcpreconciler.support.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotFolderTest {
  private static final Instant NOW = Instant.parse("2026-01-05T03:00:00.123Z");

  @TempDir Path folder;

  @Test
  void aSnapshotReadsBackAsTheSameClusters() {
    List<Cluster> clusters = contents(source(Path.of("examples/fleet")));

    save(folder, clusters, List.of());

    assertThat(contents(source(folder))).isEqualTo(clusters).hasSize(9);
    assertThat(folder.toFile().list())
        .filteredOn(name -> name.startsWith("management-nodes"))
        .hasSize(1);
  }

  @Test
  void emptyAbsentAndFailedInputsStayWhatTheyWere() {
    Cluster cluster =
        cluster("ns", "a", null)
            .with(Input.NODE_POOLS, List.of())
            .with(Input.MANAGEMENT_NODES, List.of())
            .with(Input.NODES, new Reading.Failed("the guest did not answer"))
            .with(Input.CONTROL_PLANE_PODS, new Reading.Absent("not yet"));
    List<Unread> unread = List.of(new Unread("context east", null, "unreachable"));

    save(folder, List.of(cluster), unread);

    assertThat(contents(source(folder))).containsExactly(cluster);
    assertThat(source(folder).inventory().unread()).isEqualTo(unread);
  }

  @Test
  void namesakesAndHostileNamesStayApartAndInsideTheFolder() throws IOException {
    Path inner = folder.resolve("a/b/snapshot");
    List<Cluster> clusters =
        Stream.of(
                cluster("..", "../x", null),
                cluster("m", "a", null),
                cluster("ns", "a", null),
                cluster("ns", "a.b", null),
                cluster("ns", "a_b", null),
                cluster("ns", "z".repeat(400), null))
            .toList();

    save(inner, clusters, List.of());

    assertThat(contents(source(inner))).isEqualTo(clusters);
    try (Stream<Path> all = Files.walk(folder)) {
      assertThat(all.filter(Files::isRegularFile)).allMatch(file -> file.getParent().equals(inner));
    }
  }

  @Test
  void eachManagementClusterGetsAFolderOfItsOwn() {
    save(
        folder,
        List.of(cluster("ns", "a", "https://east"), cluster("ns", "a", "https://west")),
        List.of());
    assertThat(ids(source(folder)))
        .hasSize(2)
        .anyMatch(id -> id.contains("east"))
        .anyMatch(id -> id.contains("west"));

    save(folder, List.of(cluster("ns", "a", "https://east")), List.of());
    assertThat(ids(source(folder))).containsExactly("ns/a");
  }

  @Test
  void aSecondSnapshotReplacesTheFirstAndNoOtherFile() {
    String lookalike = "mine-0123456789ab.snapshot.json";
    new Tree().with("notes.txt", "mine").with(lookalike, "{}").writeTo(folder);
    save(folder, List.of(cluster("ns", "old", null)), List.of());

    save(folder, List.of(cluster("ns", "new", null)), List.of());

    assertThat(ids(source(folder))).containsExactly("ns/new");
    assertThat(folder.resolve("notes.txt")).hasContent("mine");
    assertThat(folder.resolve(lookalike)).hasContent("{}");
  }

  @Test
  void aSnapshotThatIsNotFinishedLeavesThePreviousOneWhole() {
    save(folder, List.of(cluster("ns", "old", null)), List.of());
    String[] before = folder.toFile().list();

    try (SnapshotFolder snapshot = new SnapshotFolder(folder, List.of())) {
      snapshot.add(cluster("ns", "new", null));
    }

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(before);
  }

  @Test
  void aSharedFileThatIsMissingFailsItsInput() {
    save(folder, contents(source(Path.of("examples/fleet"))), List.of());

    Cluster cluster =
        load(
            source(List.of(folder.toString()), List.of("management-nodes-*"), new byte[0]),
            "clusters/healthy");

    assertThat(held(cluster, Input.MANAGEMENT_NODES)).isEqualTo("failed");
  }

  @Test
  void aFileInPlaceOfTheFolderIsRefused() {
    Path file = write(folder.resolve("file"), new byte[0]);

    assertThatThrownBy(() -> save(file, List.of(), List.of()))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("a file is in the way");
  }

  private static Cluster cluster(String namespace, String name, @Nullable String management) {
    return new Cluster(ClusterId.hosted(namespace, name, management), "uid", NOW, Map.of());
  }

  private static void save(Path folder, List<Cluster> clusters, List<Unread> unread) {
    try (SnapshotFolder snapshot =
        new SnapshotFolder(folder, clusters.stream().map(Cluster::id).toList())) {
      clusters.forEach(snapshot::add);
      snapshot.commit(unread);
    }
  }
}

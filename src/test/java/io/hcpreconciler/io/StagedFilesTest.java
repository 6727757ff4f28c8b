package io.hcpreconciler.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagedFilesTest {
  @TempDir Path folder;

  @Test
  void nothingChangesUntilTheCommit() throws IOException {
    Path kept = Files.writeString(folder.resolve("kept"), "old");
    Path gone = Files.writeString(folder.resolve("gone"), "old");

    try (StagedFiles staged = new StagedFiles()) {
      stage(staged, "kept", "new");
      staged.remove(gone);
      assertThat(List.of(kept, gone)).allSatisfy(file -> assertThat(file).hasContent("old"));
      staged.commit();
    }

    assertThat(kept).hasContent("new");
    assertThat(folder.toFile().list()).containsExactly("kept");
  }

  @Test
  void aWriteThatFailsChangesNoFileAndLeavesNothingBehind() throws IOException {
    Path first = Files.writeString(folder.resolve("first"), "old");

    try (StagedFiles staged = new StagedFiles()) {
      stage(staged, "first", "new");
      StagedFiles.Content fillsTheDisk =
          out -> {
            out.write('x');
            throw new IOException("No space left on device");
          };
      assertThatThrownBy(() -> staged.write(folder, folder.resolve("second"), fillsTheDisk))
          .hasMessage("No space left on device");
    }

    assertThat(first).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("first");
  }

  @Test
  void aRenameThatFailsStopsThoseAfterIt() throws IOException {
    Files.createDirectories(folder.resolve("b/in-the-way"));

    try (StagedFiles staged = new StagedFiles()) {
      for (String name : List.of("c", "b", "a")) {
        stage(staged, name, "new");
      }
      assertThatThrownBy(staged::commit).isInstanceOf(IOException.class);
      assertThat(staged.committed()).isOne();
    }

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("c", "b");
  }

  @Test
  void theDraftsOfAKilledRunAreClearedButNotThoseOfARunBesideUs() throws IOException {
    try (StagedFiles killed = new StagedFiles();
        StagedFiles beside = new StagedFiles();
        StagedFiles ours = new StagedFiles()) {
      Path recent = stage(beside, "a", "");
      Path abandoned = stage(killed, "a", "").getParent();
      Files.setLastModifiedTime(abandoned, FileTime.from(Instant.now().minus(Duration.ofHours(1))));

      stage(ours, "a", "");

      assertThat(abandoned).doesNotExist();
      assertThat(recent).exists();
    }
  }

  private Path stage(StagedFiles staged, String name, String text) throws IOException {
    return staged.write(folder, folder.resolve(name), out -> out.write(text.getBytes(UTF_8)));
  }
}

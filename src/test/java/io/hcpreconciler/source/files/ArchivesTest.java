package io.hcpreconciler.source.files;

import static io.hcpreconciler.source.files.Tree.WORKER;
import static io.hcpreconciler.source.files.Tree.contents;
import static io.hcpreconciler.source.files.Tree.gzip;
import static io.hcpreconciler.source.files.Tree.hosted;
import static io.hcpreconciler.source.files.Tree.ids;
import static io.hcpreconciler.source.files.Tree.ingress;
import static io.hcpreconciler.source.files.Tree.list;
import static io.hcpreconciler.source.files.Tree.load;
import static io.hcpreconciler.source.files.Tree.node;
import static io.hcpreconciler.source.files.Tree.piped;
import static io.hcpreconciler.source.files.Tree.pod;
import static io.hcpreconciler.source.files.Tree.pool;
import static io.hcpreconciler.source.files.Tree.source;
import static io.hcpreconciler.source.files.Tree.unread;
import static io.hcpreconciler.source.files.Tree.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Location;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchivesTest {
  @TempDir Path folder;

  @Test
  void everyKindOfArchiveReadsAsItsFolderDoesFromAFileOrAPipe() throws IOException {
    Tree dump = DumpsTest.hypershiftDump();
    List<Cluster> expected = contents(dump.readFrom(folder.resolve("plain")));

    assertThat(expected).hasSize(2);
    for (byte[] packed : List.of(dump.tar(), gzip(dump.tar()), dump.zip())) {
      assertThat(contents(source(write(folder.resolve("download"), packed)))).isEqualTo(expected);
      assertThat(contents(piped(packed))).isEqualTo(expected);
    }
  }

  @Test
  void anEntryIsNamedAfterItsArchiveAndNeverWritten() throws IOException {
    Path zip =
        write(
            folder.resolve("in/x.zip"), new Tree().with("..\\up\\a.yaml", hosted("ns", "a")).zip());
    FileSource source = source(zip);

    Location start = load(source, "ns/a").all(Input.HOSTED_CLUSTER).get(0).origin().start();

    assertThat(start.file()).isEqualTo(zip + "!/up/a.yaml");
    assertThat(source.whyUneditable(start)).isPresent();
    assertThat(folder.resolve("up")).doesNotExist();
  }

  @Test
  void anAppendedTarIsReadHoweverItIsPaddedOrGzipped() throws IOException {
    byte[] a = new Tree().with("a.yaml", hosted("ns", "a")).tar();
    byte[] b = new Tree().with("b.yaml", hosted("ns", "b")).tar();
    byte[] zeros = new byte[2 << 20];

    for (byte[] joined :
        List.of(
            Bytes.concat(a, b),
            Bytes.concat(a, zeros, b),
            gzip(Bytes.concat(a, b)),
            Bytes.concat(gzip(a), gzip(b), zeros))) {
      FileSource source = source(write(folder.resolve("joined"), joined));

      assertThat(ids(source)).containsExactly("ns/a", "ns/b");
      assertThat(unread(source)).isEmpty();
      assertThat(ids(piped(joined))).containsExactly("ns/a", "ns/b");
    }
    for (byte[] mixed :
        List.of(
            Bytes.concat(a, gzip(b)),
            Bytes.concat(gzip(a), b),
            Bytes.concat(a, Arrays.copyOf(b, 300)),
            Bytes.concat(a, "a: b\n".repeat(512).getBytes(UTF_8)),
            Bytes.concat(gzip(a), Arrays.copyOf(gzip(b), 5)))) {
      assertThatThrownBy(piped(mixed)::inventory).hasMessageMatching(".*(damaged|cut off).*");
    }
  }

  @Test
  void anAppendedZipIsRefusedFromAFileOrAPipe() throws IOException {
    byte[] joined =
        Bytes.concat(
            new Tree().with("a.yaml", hosted("ns", "a")).zip(),
            new Tree().with("b.yaml", hosted("ns", "b")).zip());

    for (FileSource source : List.of(piped(joined), source(write(folder.resolve("z"), joined)))) {
      assertThatThrownBy(source::inventory).hasMessageContaining("several zips");
    }
  }

  @Test
  void aNameThatComesAgainWithOtherContentsIsNamedAsNotRead() throws IOException {
    byte[] a = new Tree().with("cluster.yaml", hosted("ns", "a")).tar();
    byte[] b = new Tree().with("cluster.yaml", hosted("ns", "b")).tar();

    assertThat(unread(piped(Bytes.concat(a, a)))).isEmpty();
    assertThat(ids(piped(Bytes.concat(a, b)))).containsExactly("ns/a");
    assertThat(unread(piped(Bytes.concat(a, b))))
        .singleElement()
        .asString()
        .contains("cluster.yaml: the archive holds it again");
  }

  @Test
  void oneGzippedManifestIsRead() throws IOException {
    assertThat(ids(piped(gzip(hosted("ns", "a").getBytes(UTF_8))))).containsExactly("ns/a");
  }

  @Test
  void anArchiveThatIsCutOffGivesNothingButOtherInputIsStillChecked() throws IOException {
    Path good = write(folder.resolve("good.yaml"), hosted("ns", "good").getBytes(UTF_8));
    Tree dump = DumpsTest.hypershiftDump();
    for (byte[] packed : List.of(dump.tar(), gzip(dump.tar()), dump.zip())) {
      for (int length : List.of(packed.length * 3 / 5, packed.length / 1024 * 512)) {
        FileSource source =
            source(
                write(folder.resolve("cut"), Arrays.copyOf(packed, Math.max(length, 300))), good);

        assertThat(ids(source)).containsExactly("ns/good");
        assertThat(unread(source)).singleElement().asString().startsWith(folder + "/cut: ");
      }
    }
  }

  @Test
  void aPipedZipThatIsCutBetweenEntriesIsRefused() throws IOException {
    byte[] zip =
        new Tree().with("a.yaml", hosted("ns", "a")).with("b.yaml", hosted("ns", "b")).zip();
    int second = new String(zip, StandardCharsets.ISO_8859_1).lastIndexOf("PK\3\4");

    assertThatThrownBy(piped(Arrays.copyOf(zip, second))::inventory)
        .hasMessageContaining("cut off");
  }

  @ParameterizedTest
  @CsvSource({
    "a.yaml, 0, 100000000, manifests expand to more than 32 MiB",
    "a.log, 0, 8000000000, expands to more than 4 GiB",
    "name, L, 2000000, tar header is over 1 MiB"
  })
  void aBombIsRefusedByItsHeader(String name, char type, long size, String cause)
      throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(name, (byte) type);
    entry.setSize(size);
    byte[] header = new byte[TarConstants.DEFAULT_RCDSIZE];
    entry.writeEntryHeader(header);

    assertThatThrownBy(piped(gzip(Arrays.copyOf(header, 2_000_000)))::inventory)
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(cause);
  }

  @Test
  void otherCompressionIsNamedAsTheCause() {
    assertThatThrownBy(piped(HexFormat.of().parseHex("fd377a585a000004"))::inventory)
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("unpack this one first");
  }

  @Test
  void damagedInputOfAnyFormIsReadOrRefusedButNeverCrashes() throws IOException {
    Tree dump = DumpsTest.hypershiftDump();
    String manifests =
        list(
            hosted("ns", "a"),
            pool("ns", "p", "a"),
            ingress("default"),
            node("w", WORKER),
            pod("ns-a", "p", "w", "Running"));
    List<byte[]> samples =
        List.of(
            dump.tar(),
            gzip(dump.tar()),
            dump.zip(),
            manifests.getBytes(UTF_8),
            YamlReader.parse(manifests).toString().getBytes(UTF_8));
    byte[] telling = "{}[]:-&*!|>\"'#%\n\t \0~1".getBytes(UTF_8);
    Random random = new Random(5);
    int refused = 0;
    int rounds = Integer.getInteger("files.rounds", 600);
    for (int round = 0; round < rounds; round++) {
      byte[] bytes = samples.get(round % samples.size()).clone();
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        bytes[random.nextInt(bytes.length)] =
            random.nextBoolean()
                ? telling[random.nextInt(telling.length)]
                : (byte) random.nextInt();
      }
      try {
        contents(
            random.nextBoolean() ? piped(bytes) : source(write(folder.resolve("damaged"), bytes)));
      } catch (BadInput e) {
        refused++;
        assertThat(e.getMessage())
            .containsPattern("^(<stdin>|" + Pattern.quote(folder.toString()) + ")");
      }
    }
    assertThat(refused).isStrictlyBetween(0, rounds);
  }
}

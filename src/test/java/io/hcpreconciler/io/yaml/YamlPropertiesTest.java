package io.hcpreconciler.io.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Seeded random trees, and the limits. */
class YamlPropertiesTest {
  private static final List<String> PIECES =
      List.of(
          "a", "y", "no", "On", "~", "null", "0o7", "010", "1_0", "1e3", ".5", "12:30", "<<", "---",
          "...", " ", "\n", "\r\n", "\t", ": ", "- ", "#", "'", "\"", "\\", "{{", "%", "*", "&",
          "é", "😀", "\u0085", "\u2028", "\u0007", "\uFEFF");

  @Test
  void whatIsWrittenAsYamlOrJsonReadsBackTheSameInAnyEncoding() throws IOException {
    Random random = new Random(1);
    List<Charset> charsets = List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE);
    for (int round = 0; round < 600; round++) {
      ObjectNode tree = Json.object().set("root", tree(random, 4));
      Encoding encoding =
          new Encoding(charsets.get(round % 3), random.nextBoolean() || round % 3 != 0);
      for (String text : List.of(YamlWriter.write(tree), tree.toPrettyString(), tree.toString())) {
        byte[] bytes = encoding.encode(round % 2 == 0 ? text : text.replace("\n", "\r\n"));

        assertThat(Encoding.of(bytes)).isEqualTo(encoding);
        assertThat(YamlReader.parse(Encoding.decode(bytes))).as(text).isEqualTo(tree);
      }
    }
  }

  @Test
  void streamingGivesTheItemsThatReadingWholeGives() throws IOException {
    Random random = new Random(2);
    for (int round = 0; round < 200; round++) {
      ObjectNode list = Json.object();
      ArrayNode items = list.putArray("items");
      random.ints(random.nextInt(30)).forEach(any -> items.add(tree(random, 3)));
      List<JsonNode> streamed = new ArrayList<>();

      YamlReader.stream(
          new StringReader(round % 2 == 0 ? YamlWriter.write(list) : list.toString()),
          collect(streamed));

      assertThat(streamed).containsExactlyElementsOf(items);
    }
  }

  @Test
  void aListMayBeFarLargerThanOneObject() throws IOException {
    List<JsonNode> streamed = new ArrayList<>();
    String item = "{\"text\": \"" + "x".repeat(1 << 20) + "\"},";

    YamlReader.stream(
        new StringReader("{\"items\": [" + item.repeat(20) + "]}"), collect(streamed));

    assertThat(streamed).hasSize(20);
  }

  @Test
  void bytesThatAreNotTextAreRefusedWithTheirLine() {
    assertThatThrownBy(() -> Encoding.decode("a: 1\nb: é\n".getBytes(StandardCharsets.ISO_8859_1)))
        .isInstanceOf(YamlException.class)
        .hasMessageStartingWith("line 2: ");
  }

  static Stream<Arguments> pastLimits() {
    String laughs =
        IntStream.range(1, 30)
            .mapToObj(i -> "a%d: &a%1$d [*a%d, *a%2$d, *a%2$d]\n".formatted(i, i - 1))
            .collect(Collectors.joining("", "a0: &a0 x\n", ""));
    String deepByAlias =
        "a: &a "
            + "[".repeat(150)
            + "]".repeat(150)
            + "\nb: "
            + "[".repeat(150)
            + "*a"
            + "]".repeat(150);
    return Stream.of(
        Arguments.of("aliases", laughs),
        Arguments.of("nesting", "a: " + "[".repeat(100_000)),
        Arguments.of("nesting", "{\"a\":".repeat(100_000)),
        Arguments.of("nesting", deepByAlias),
        Arguments.of("values", "{\"a\": [" + "0,".repeat(300_001) + "]}"),
        Arguments.of("16 MiB", "{\"a\": \"" + "x".repeat(17 << 20)),
        Arguments.of("2 MiB", "# " + "x ".repeat(1 << 20)),
        Arguments.of("key is longer", "? " + "k".repeat(10_001) + "\n: 1"));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("pastLimits")
  void textPastALimitIsRefusedByName(String limit, String text) {
    assertThatThrownBy(() -> YamlReader.parse(text))
        .isInstanceOfSatisfying(YamlException.class, e -> assertThat(e.isPastLimit()).isTrue())
        .hasMessageContaining(limit);
  }

  private static JsonNode tree(Random random, int depth) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    int size = random.nextInt(4);
    return switch (random.nextInt(depth == 0 ? 7 : 12)) {
      case 0 -> nodes.nullNode();
      case 1 -> nodes.booleanNode(random.nextBoolean());
      case 2 -> nodes.numberNode(random.nextInt());
      case 3 -> nodes.numberNode(random.nextGaussian() * 1e7);
      case 4, 5, 6 -> nodes.stringNode(text(random));
      case 7, 8 ->
          nodes
              .arrayNode()
              .addAll(Stream.generate(() -> tree(random, depth - 1)).limit(size).toList());
      default -> {
        ObjectNode map = nodes.objectNode();
        IntStream.range(0, size).forEach(any -> map.set(text(random), tree(random, depth - 1)));
        yield map;
      }
    };
  }

  private static String text(Random random) {
    return random
        .ints(random.nextInt(4), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }

  private static YamlReader.Listener collect(List<JsonNode> items) {
    return new YamlReader.Listener() {
      @Override
      public void item(Document item, JsonNode listSoFar) {
        items.add(item.json());
      }

      @Override
      public void document(Document document) {
        assertThat(document.json().get("items")).isEmpty();
      }

      @Override
      public void broken(YamlException failure) {
        throw failure;
      }
    };
  }
}

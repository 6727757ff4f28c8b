package io.hcpreconciler.fix.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Random documents, in random layouts, with random changes. */
class EditorPropertyTest {
  private static final int SEEDS = Integer.getInteger("editor.seeds", 2_000);
  private static final List<String> WORDS =
      List.of("Route", "a.example", "no", "007", "", "a: b", "x # y", "it's", "é🚀", "- z", "{}");
  private static final String OTHER = "other:   [1,   2] # stays";

  private Random random = new Random(0);
  private int counter;

  @Test
  void anyChangeIsMadeAndNoCommentOrOtherDocumentIsTouched() {
    for (int seed = 0; seed < SEEDS; seed++) {
      random = new Random(seed);
      ObjectNode old = map(3).put("last", 1);
      String eol = random.nextBoolean() ? "\n" : "\r\n";
      String body = random.nextInt(5) == 0 ? old.toPrettyString() : block(old, "");
      String head = OTHER + eol + "---" + eol;
      String text =
          (random.nextBoolean() ? head : "")
              + (body + (random.nextBoolean() ? "\n" : "")).replace("\n", eol);
      ObjectNode wanted = old.deepCopy();
      IntStream.rangeClosed(0, random.nextInt(4)).forEach(i -> change(wanted));
      wanted.put("last", 1);
      List<Document> documents = YamlReader.documents(text);
      List<JsonNode> all = new ArrayList<>(documents.stream().map(Document::json).toList());
      all.set(all.size() - 1, wanted);
      String what = "seed " + seed + ":\n" + text + "\nto " + wanted;

      AtomicReference<String> result = new AtomicReference<>();
      assertThatCode(() -> result.set(Editor.edit(text, documents, all).text()))
          .as("%s", what)
          .doesNotThrowAnyException();

      String edited = result.get();
      assertThat(edited.startsWith(head)).as("%s", what).isEqualTo(text.startsWith(head));
      assertThat(Json.mapper().<JsonNode>valueToTree(new Yaml().load(edited.replace(head, ""))))
          .as("%s", what)
          .isEqualTo(wanted);
      assertThat(comments(edited)).as("%s", what).isEqualTo(comments(text));
      assertThat(edited.replace(eol, ""))
          .as("%s", what)
          .doesNotContain(eol.equals("\n") || text.contains(eol) ? "\n" : "\r");
    }
  }

  @Test
  void changingOneValueChangesOneLine() {
    for (int seed = 0; seed < SEEDS / 4; seed++) {
      random = new Random(seed);
      ObjectNode old = map(3).put("k0", 0);
      String text = block(old, "");
      ObjectNode wanted = old.deepCopy();
      List<JsonNode> holders = wanted.findParents("k0");
      List<ObjectNode> scalars =
          holders.stream()
              .filter(h -> h.path("k0").isValueNode())
              .map(ObjectNode.class::cast)
              .toList();
      scalars.get(random.nextInt(scalars.size())).put("k0", "changed");

      List<String> after =
          Editor.edit(text, YamlReader.documents(text), List.of(wanted)).text().lines().toList();

      List<String> before = text.lines().toList();
      assertThat(after).as("seed %d", seed).hasSameSizeAs(before);
      assertThat(IntStream.range(0, after.size()).filter(i -> !after.get(i).equals(before.get(i))))
          .as("seed %d", seed)
          .hasSize(1);
    }
  }

  private static List<String> comments(String text) {
    return Pattern.compile("# note \\d+")
        .matcher(text)
        .results()
        .map(match -> match.group())
        .toList();
  }

  private JsonNode value(int depth) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (random.nextInt(depth == 0 ? 4 : 9)) {
      case 0 -> nodes.numberNode(random.nextInt(3));
      case 1 -> random.nextBoolean() ? nodes.booleanNode(true) : nodes.nullNode();
      case 2, 3 -> nodes.stringNode(WORDS.get(random.nextInt(WORDS.size())));
      case 4, 5, 6 -> map(depth - 1);
      default ->
          Json.array()
              .addAll(
                  IntStream.range(0, random.nextInt(4)).mapToObj(i -> value(depth - 1)).toList());
    };
  }

  private ObjectNode map(int depth) {
    ObjectNode map = Json.object();
    IntStream.range(0, random.nextInt(5)).forEach(i -> map.set("k" + i, value(depth)));
    return map;
  }

  private void change(JsonNode node) {
    List<JsonNode> deeper = node.valueStream().filter(JsonNode::isContainer).toList();
    if (!deeper.isEmpty() && random.nextInt(4) > 0) {
      change(deeper.get(random.nextInt(deeper.size())));
    } else if (node instanceof ObjectNode map) {
      JsonNode removed = random.nextBoolean() ? map.remove("k" + random.nextInt(3)) : null;
      if (removed == null || random.nextBoolean()) {
        map.set("k" + random.nextInt(7), removed == null ? value(2) : removed);
      }
    } else if (node instanceof ArrayNode list) {
      if (list.isEmpty() || random.nextBoolean()) {
        list.insert(random.nextInt(list.size() + 1), value(2));
      } else {
        list.remove(random.nextInt(list.size()));
      }
    }
  }

  private String block(JsonNode node, String indent) {
    List<String> members = new ArrayList<>();
    for (Style.Addition member : Style.Addition.of(node)) {
      JsonNode value = member.value();
      String lead = member.key() == null ? "-" : member.key() + ":";
      if (value.isNull() && random.nextBoolean()) {
        members.add(lead + comment());
      } else if (value.isEmpty() || random.nextInt(4) == 0) {
        members.add(lead + " " + flow(value, indent + "  ") + comment());
      } else if (member.key() == null && random.nextInt(4) > 0) {
        members.add("- " + block(value, indent + "  "));
      } else {
        boolean flush = member.key() != null && value.isArray() && random.nextBoolean();
        String inner = indent + (flush ? "" : " ".repeat(2 + random.nextInt(3)));
        members.add(lead + comment() + "\n" + inner + block(value, inner));
      }
    }
    return String.join((random.nextInt(4) == 0 ? "\n" + comment() : "") + "\n" + indent, members);
  }

  private String flow(JsonNode node, String indent) {
    if (!node.isContainer()) {
      return node.isString() && random.nextBoolean()
          ? "'" + node.asString().replace("'", "''") + "'"
          : node.toString();
    }
    String gap = random.nextInt(4) == 0 ? "\n" + indent : " ";
    StringBuilder text = new StringBuilder();
    for (Style.Addition member : Style.Addition.of(node)) {
      text.append(text.isEmpty() ? "" : "," + (gap.equals(" ") ? "" : comment()) + gap);
      text.append(member.key() == null ? "" : member.key() + ": ")
          .append(flow(member.value(), indent));
    }
    return node.isArray() ? "[" + text + "]" : "{" + text + "}";
  }

  private String comment() {
    return random.nextInt(3) == 0 ? "  # note " + counter++ : "";
  }
}

package io.hcpreconciler.fix.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.io.yaml.YamlReader;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class EditorTest {
  static Stream<Arguments> edits() {
    return Stream.of(
        edit(
            "a value keeps its quotes and its comment",
            "a: 'x'  # why\nb: \"x\"\nc: x\n",
            "{a: it's, b: z, c: z}",
            "a: 'it''s'  # why\nb: \"z\"\nc: z\n"),
        edit(
            "text that would read as something else gets quotes",
            "a: x\nb: x",
            "{a: 'no', b: '1.0'}",
            "a: \"no\"\nb: \"1.0\""),
        edit(
            "a key that moves is renamed, and the lines under it stay",
            "s:\n  loadBalancer: # theirs\n    hostname: a.example  # in DNS\n  type: LoadBalancer\n",
            "{s: {type: Route, route: {hostname: a.example}}}",
            "s:\n  route: # theirs\n    hostname: a.example  # in DNS\n  type: Route\n"),
        edit(
            "a removed line leaves its comment",
            "m:\n  a: 1 # pinned\n  # about b\n  b: 2\n",
            "{m: {b: 2}}",
            "m:\n  # pinned\n  # about b\n  b: 2\n"),
        edit("a hash in quotes is no comment", "a: 1\nb: 'x # y'", "{a: 1}", "a: 1"),
        edit(
            "the first key of an item gives way to the second",
            "l:\n- a: 1\n  b: 2\n",
            "{l: [{b: 2}]}",
            "l:\n- b: 2\n"),
        edit(
            "a map that is emptied stays a map",
            "m: # why\n  a: 1\nz: 1\n",
            "{m: {}, z: 1}",
            "m: {} # why\nz: 1\n"),
        edit(
            "new lines follow the file's indentation and line endings",
            "m:\r\n    a: 1 # one\r\nz: 1\r\n",
            "{m: {a: 1, b: {c: 2}}, z: 1}",
            "m:\r\n    a: 1 # one\r\n    b:\r\n        c: 2\r\nz: 1\r\n"),
        edit(
            "an item is appended in the list's column",
            "l:\n  - a: 1\n",
            "{l: [{a: 1}, {a: 2, b: 3}]}",
            "l:\n  - a: 1\n  - a: 2\n    b: 3\n"),
        edit(
            "an item goes while its neighbour changes",
            "l:\n- id: 1\n- id: 2\n  v: a # keep\n",
            "{l: [{id: 2, v: b}]}",
            "l:\n- id: 2\n  v: b # keep\n"),
        edit(
            "flow stays flow",
            "m: { a: 1, b: [x, z], c: 3 }\n",
            "{m: {b: [x], c: 3, d: {e: f}}}",
            "m: { b: [x], c: 3, d: {e: f} }\n"),
        edit(
            "characters beyond 16 bits do not shift the edit",
            "# 🚀🚀\na: 🚀\nb: x\n",
            "{a: 🚀, b: z}",
            "# 🚀🚀\na: 🚀\nb: z\n"),
        edit(
            "JSON stays JSON, tabs and escapes too",
            "{\n\t\"m\": {\n\t\t\"a\": \"x\\/\\\"\"\n\t}\n}",
            "{m: {a: x/\", b: {c: d}}}",
            "{\n\t\"m\": {\n\t\t\"a\": \"x\\/\\\"\",\n\t\t\"b\": {\n\t\t\t\"c\": \"d\"\n\t\t}\n\t}\n}"),
        edit(
            "compact JSON stays compact",
            "{\"a\":1,\"b\":[2]}",
            "{b: [2, 3], c: d}",
            "{\"b\":[2,3],\"c\":\"d\"}"),
        edit(
            "an alias that must differ is written out",
            "a: &s {t: x}\nb: *s # why\nc: *s\n",
            "{a: {t: x}, b: {t: z}, c: {t: x}}",
            "a: &s {t: x}\nb: {t: z} # why\nc: *s\n"),
        edit(
            "an anchor is edited when all its users change alike",
            "a: &s\n  t: &v x\nb: *s\n",
            "{a: {t: z}, b: {t: z}}",
            "a: &s\n  t: &v z\nb: *s\n"),
        edit(
            "a merged value is overridden",
            "a: &s {t: x}\nb:\n  <<: *s\n",
            "{a: {t: x}, b: {t: z}}",
            "a: &s {t: x}\nb:\n  <<: *s\n  t: z\n"),
        edit(
            "other documents stay",
            "%YAML 1.1\n---\na:   1\n...\n--- # two\nb: x\n---\n---\nc:   |\n  t\n",
            "a: 1\n---\nb: z\n---\nc: \"t\\n\"",
            "%YAML 1.1\n---\na:   1\n...\n--- # two\nb: z\n---\n---\nc:   |\n  t\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("edits")
  void makesTheSmallestEdit(String name, String before, String wanted, String after) {
    assertThat(edited(before, wanted)).isEqualTo(after);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a: &s {t: x};b: *s            | {a: {t: z}, b: {t: x}} | inside the anchor &s, and would also change line 2
          a: &s {t: x};b: {<<: *s}      | {a: {t: z}, b: {t: x}} | inside the anchor &s, and would also change line 2
          a: &s {t: x};b: *s            | {b: {t: x}}            | inside the anchor &s
          a: &s {t: x};b: {<<: *s, u: 1} | {a: {t: x}, b: {u: 1}} | line 2 merges in 't', which must go
          a: !!str 1                    | {a: 2}                 | would not mean what the patch says
          """)
  void refusesAnEditThatWouldChangeMoreOrLessThanWasAsked(
      String lines, String wanted, String reason) {
    assertThatThrownBy(() -> edited(lines.replace(';', '\n'), wanted))
        .isInstanceOf(Uneditable.class)
        .hasMessageContaining(reason);
  }

  private static String edited(String text, String wanted) {
    return Editor.edit(
            text,
            YamlReader.documents(text),
            YamlReader.documents(wanted).stream().map(Document::json).toList())
        .text();
  }

  private static Arguments edit(String name, String before, String wanted, String after) {
    return Arguments.of(name, before, wanted, after);
  }
}

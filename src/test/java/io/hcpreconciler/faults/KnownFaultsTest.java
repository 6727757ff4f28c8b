package io.hcpreconciler.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.hcpreconciler.evidence.Observation;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.LogLine;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.node.ObjectNode;

class KnownFaultsTest {
  private static final List<Fault> CAUSES =
      KnownFaults.AREAS.stream().flatMap(area -> Faults.read("causes/" + area).stream()).toList();

  @Test
  void everyFileIsRead() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/main/resources/faults/causes"))) {
      assertThat(files.map(file -> file.getFileName().toString().replace(".yaml", "")))
          .containsExactlyInAnyOrderElementsOf(KnownFaults.AREAS);
    }
  }

  @Test
  void idsAreUnique() {
    assertThat(
            Stream.concat(
                    CAUSES.stream(),
                    Stream.of(Faults.values()).flatMap(file -> file.all().stream()))
                .map(Fault::id))
        .doesNotHaveDuplicates();
  }

  @Test
  void aLogsWordsStayOneWordOfACommandInAdvice() {
    Fault fault = KnownFaults.BUILT_IN.named("rbac-denies").orElseThrow();
    String line =
        "User \"system:serviceaccount:a` `oc delete ns b\" cannot list resource \"c; id\" in API group \"\"";

    assertThat(in(fault, line).orElseThrow().advice().get(0))
        .contains(
            "`oc auth can-i list 'c; id' --as 'system:serviceaccount:a'\\'' '\\''oc delete ns b'`");
  }

  static Stream<Arguments> eachExampleFindsItsFault() {
    return CAUSES.stream().map(fault -> argumentSet(fault.id(), fault));
  }

  @ParameterizedTest
  @MethodSource
  void eachExampleFindsItsFault(Fault fault) {
    assertThat(fault.upstream()).isNotBlank();
    assertThat(fault.examples()).isNotEmpty();
    assertThat(fault.advice().isEmpty()).isEqualTo(fault.traits().contains(Fault.Trait.HARMLESS));
    for (String example : fault.examples()) {
      Optional<Match> match = in(fault, LogLine.unquote(example)).or(() -> in(fault, example));

      assertThat(match.map(Match::id)).as(example).contains(fault.id());
      assertThat(match.orElseThrow().cause() + match.orElseThrow().advice()).doesNotContain("${");
    }
    assertThat(fault.counterExamples()).noneMatch(fault::matches);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
      (?i)No Space\\.|quota (is|was) over   @ [no space., quota ]
      colou?r wheel                        @ [r wheel]
      ab{0,2}c \\d+ long one                @ [ long one]
      [a|b(]first\\|second                  @ [first|second]
      (only|groups)                        @ []
      \\Qa|b\\E                              @ []
      """)
  void aPatternRequiresItsLongestPlainText(String pattern, String required) {
    assertThat(RequiredText.of(pattern).options()).hasToString(required);
  }

  private static Optional<Match> in(Fault fault, String line) {
    ObjectNode pod = Json.object();
    pod.withObject("/metadata/labels").put("app", sample(fault.components()));
    return KnownFaults.BUILT_IN.in(
        new Observation(
            new Resource(Api.MANAGEMENT, pod),
            fault.sources().stream().findFirst().orElse(Observation.Source.LOG),
            sample(fault.containers()),
            "",
            line,
            Optional.empty()));
  }

  private static String sample(List<String> globs) {
    return globs.stream()
        .filter(glob -> !glob.startsWith("!"))
        .findFirst()
        .orElse("x")
        .replace("*", "x");
  }
}

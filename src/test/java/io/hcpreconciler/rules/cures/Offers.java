package io.hcpreconciler.rules.cures;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.rules.TestCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;

/** What one cure offers for each of several clusters. */
final class Offers {
  private final CureName cure;
  private final List<DynamicTest> rows = new ArrayList<>();

  Offers(CureName cure) {
    this.cure = cure;
  }

  /** Its stages, as "evict a, evict b > evict c". */
  Offers offered(String name, TestCluster cluster, String stages) {
    return row(name, () -> assertThat(said(cluster)).isEqualTo(stages));
  }

  /** The trouble fits, and a person is told why the cure does not. */
  Offers withheld(String name, TestCluster cluster, String why) {
    return row(
        name,
        () ->
            assertThat(said(cluster))
                .startsWith("The cure " + cure.kebab() + " is not offered")
                .contains(why));
  }

  Offers silent(String name, TestCluster cluster) {
    return row(name, () -> assertThat(said(cluster)).isEmpty());
  }

  Stream<DynamicTest> tests() {
    return rows.stream();
  }

  private Offers row(String name, Executable check) {
    rows.add(DynamicTest.dynamicTest(name, check));
    return this;
  }

  private String said(TestCluster cluster) {
    List<Finding> causes = cluster.wholeReport().causes();
    assertThat(causes).isNotEmpty();
    return causes.stream()
        .flatMap(
            finding ->
                finding.remedy().cure() == cure
                    ? Stream.of(stagesOf(finding))
                    : finding.remedy().instructions().stream()
                        .filter(line -> line.startsWith("The cure " + cure.kebab())))
        .collect(Collectors.joining("; "));
  }

  private static String stagesOf(Finding finding) {
    assertThat(finding.remedy().mode()).isEqualTo(Remedy.Mode.REVIEW);
    assertThat(finding.remedy().proof()).isNotEmpty();
    assertThat(finding.allowedBy(List.of(finding.rule(), finding.rule().split("/", -1)[0])))
        .isFalse();
    return finding.remedy().declaredStages().stream()
        .map(
            stage ->
                stage.steps().stream()
                    .map(step -> step.verb() + " " + step.object().name())
                    .collect(Collectors.joining(", ")))
        .collect(Collectors.joining(" > "));
  }
}

package io.hcpreconciler.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.support.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reports as a reviewer leaves them. */
class JsonReportTest {
  private final Report report = SampleReports.rebooted(Remedy.Outcome.NOT_CURED);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"", "/* $0 */"})
  void theLastFindingMayBeDeletedOrCommentedOut(String replacement) throws IOException {
    Report read = edited("(?s)\\{\\s*\"fingerprint\": \"00000000000c\".*?\n {8}}", replacement);

    assertThat(read.clusters().get(0).findings()).isEqualTo(report.clusters().get(0).causes());
  }

  @Test
  void aStepWithoutItsObjectIsRefused() {
    assertThatThrownBy(() -> edited("(\"evict\",\\s*)\"object\"", "$1\"other\""))
        .isInstanceOf(BadInput.class)
        .hasMessageEndingWith("report.json is not a whole report: a step's object.api is missing");
  }

  private Report edited(String regex, String replacement) throws IOException {
    String text = JsonReport.write(report).replaceFirst(regex, replacement);
    return JsonReport.read(Files.writeString(folder.resolve(JsonReport.FILE), text));
  }
}

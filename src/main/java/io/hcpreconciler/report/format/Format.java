package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.support.KebabCase;
import java.nio.file.Path;

/** The formats that a report can be written in, besides JSON and the terminal's. */
public enum Format implements KebabCase {
  HTML("report.html"),
  JUNIT("junit.xml"),
  SARIF("report.sarif"),
  MARKDOWN("report.md"),
  PROMETHEUS("metrics.prom");

  private final String fileName;

  Format(String fileName) {
    this.fileName = fileName;
  }

  /** The file's name in the output folder. */
  public String fileName() {
    return fileName;
  }

  public String render(Report report) {
    return switch (this) {
      case HTML -> HtmlReport.render(report);
      case JUNIT -> JunitReport.render(report);
      case SARIF -> SarifReport.render(report, Path.of("").toAbsolutePath());
      case MARKDOWN -> MarkdownReport.render(report);
      case PROMETHEUS -> PrometheusReport.render(report);
    };
  }
}

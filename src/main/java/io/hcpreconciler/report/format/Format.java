package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.support.KebabCase;
import java.io.IOException;
import java.io.Writer;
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

  /** Writes as it goes, since a large fleet's page may be larger than the heap. */
  public void write(Report report, Writer out) throws IOException {
    switch (this) {
      case HTML -> HtmlReport.write(report, out);
      case JUNIT -> JunitReport.write(report, out);
      case SARIF -> SarifReport.write(report, Path.of("").toAbsolutePath(), out);
      case MARKDOWN -> out.write(MarkdownReport.render(report));
      case PROMETHEUS -> out.write(PrometheusReport.render(report));
    }
  }
}

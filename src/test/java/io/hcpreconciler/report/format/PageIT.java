package io.hcpreconciler.report.format;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.harness.Chromium;
import io.hcpreconciler.report.SampleReports;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The page of 500 clusters on six hubs, opened from a file in Chromium. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PageIT {
  private static final String HOSTILE = "\"><img src=x onerror=alert(1)></script><b>";
  private static final String COMMAND = "hcp-reconciler apply --state '/a  b/<i>&amp;'";
  private static final List<String> VERSIONS = List.of("4.9.2", "4.10.0-rc.1", "4.10.0", "4.10.11");
  private static final String ROWS = "#fleet tbody tr:not([hidden])";
  private static final String GROUPS = "#fleet tbody th span:first-child";

  private final InProcess cli = new InProcess();
  private final String page = write();
  private final ChromeDriver browser = Chromium.start();

  PageIT() throws IOException {}

  @BeforeEach
  void openOnADesktop() {
    open(1280);
  }

  /** A refusal by the content security policy is logged here too. */
  @AfterEach
  void theConsoleIsEmpty() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
  }

  @AfterAll
  void quit() {
    browser.quit();
  }

  @Test
  void itLeadsWithWhatIsDown() {
    assertThat(find("h1").getText()).isEqualTo("6 clusters down, 32 degraded, 2 not read");
    assertThat(texts("h2 .mark")).containsExactly("Down", "Degraded", "Not read in full");
    assertThat(texts("#down h3")).hasSize(6).startsWith("clusters/c495");
    assertThat(find("#down summary").getText())
        .contains("new", "2 routers are pinned", "Drop the hostname selector");
    assertThat(texts("#degraded > .card > .entry > summary h3"))
        .containsOnlyOnce("Incident in 2 clusters");
    assertThat(texts("#news a")).containsExactly("clusters/c495");
  }

  @Test
  void theTableSortsByKeyboardAndVersionsInTheirOrder() {
    find("[data-key=version] button").sendKeys(Keys.ENTER);
    assertThat(column(4).stream().distinct()).containsExactlyElementsOf(VERSIONS);

    find("[data-key=version] button").sendKeys(Keys.ENTER);
    assertThat(column(4)).hasSize(500).startsWith("4.10.11").endsWith("4.9.2");

    choose("#label", "team");
    find("[data-key=label] button").click();
    assertThat(column(6).stream().distinct()).containsExactly(HOSTILE, "web", "");
  }

  @Test
  void theTableGroups() {
    choose("#group", "hub");
    assertThat(texts(GROUPS)).containsExactly("h0", "h1", "h2", "h3", "h4", "h5");
    assertThat(find("#fleet tbody th").getText()).contains("1 down", "healthy");
    find("#fold").click();
    assertThat(texts(ROWS)).hasSize(6);

    choose("#group", "version");
    assertThat(texts(GROUPS)).isEqualTo(VERSIONS);
    choose("#group", "platform");
    assertThat(texts(GROUPS)).containsExactly("Agent", "AWS");
    choose("#group", "label:team");
    assertThat(texts(GROUPS)).containsExactly(HOSTILE, "web", "None");
  }

  @Test
  void theTableFiltersAndLeadsToAClustersDetails() {
    choose("[data-filter=hub]", "h1");
    choose("#label", "team");
    choose("[data-filter=label]", "web");
    assertThat(column(3)).hasSize(84).containsOnly("h1");
    choose("[data-filter=state]", "down");
    assertThat(column(2)).containsExactly("clusters/c499");

    find("#clear").click();
    find("#new").click();
    assertThat(column(2)).containsExactly("clusters/c495 new");

    find("#clear").click();
    find("#text").sendKeys("clusters/c007@h1");
    assertThat(column(2)).containsExactly("clusters/c007");

    find("#clear").click();
    find("#text").sendKeys("c029 crash");
    assertThat(find("#shown").getText()).isEqualTo("1 of 500 shown");
    find(ROWS + " a").click();
    assertThat(find(":target").getText()).contains("clusters/c029", "It causes", "Fault began");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aButtonCopiesExactlyItsCommand(boolean hasClipboardApi) {
    find("#text").sendKeys("x", Keys.chord(Keys.CONTROL, "a"), Keys.chord(Keys.CONTROL, "x"));
    if (!hasClipboardApi) {
      browser.executeScript("delete Navigator.prototype.clipboard");
    }
    find("#down summary").click();
    WebElement button = find("#down .run button");
    button.click();
    Awaitility.await().until(() -> button.getText().equals("Copied"));

    find("#text").sendKeys(Keys.chord(Keys.CONTROL, "v"));
    assertThat(find("#text").getDomProperty("value")).isEqualTo(COMMAND);
  }

  @Test
  void nothingIsWiderThanAPhoneAndAClustersTextStaysText() {
    open(375);
    choose("#group", "label:team");
    browser.executeScript("document.querySelectorAll('details').forEach(d => d.open = true)");

    assertThat(
            browser.executeScript(
                "return [...document.querySelectorAll('html, body *')]"
                    + ".filter(e => e.getBoundingClientRect().right > 375 || e.scrollWidth > 375 && !e.matches('td')).length"))
        .isEqualTo(0L);
    assertThat(find("#down h4").getText()).contains(HOSTILE);
    assertThat(texts("img")).isEmpty();
  }

  @Test
  void itCanBeReadWithoutScripts() {
    browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
    try {
      open(1280);
      find("#down summary").click();

      assertThat(find("#down .run code").getText()).isEqualTo(COMMAND);
      assertThat(find(ROWS).getText()).contains("down", "clusters/c495", "h3");
      assertThat(find("#controls").isDisplayed()).isFalse();
    } finally {
      browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", false));
    }
  }

  /** Multiplies the clusters of a real run, and writes their page. */
  private String write() throws IOException {
    ObjectNode report = (ObjectNode) cli.plan("--from", "examples/fleet").json();
    ArrayNode clusters = Json.mapper().createArrayNode();
    for (int i = 0; i < 500; i++) {
      String example = i < 30 ? "rebooted" : i < 32 ? "shop" : i < 494 ? "healthy" : "pinned";
      JsonNode original = Reports.cluster(report, "clusters/" + example);
      String json = original.toString();
      for (String fingerprint : original.findValuesAsString("fingerprint")) {
        json = json.replace(fingerprint, fingerprint.substring(3) + "%03d".formatted(i));
      }
      ObjectNode cluster = (ObjectNode) Json.mapper().readTree(json);
      cluster
          .put("id", "clusters/c%03d".formatted(i))
          .put("hub", "h" + i % 6)
          .put("version", VERSIONS.get(i % 4))
          .put("platform", i % 5 == 0 ? "AWS" : "Agent");
      if (i % 3 != 2) {
        cluster.putObject("labels").put("team", i % 3 == 0 ? HOSTILE : "web");
      }
      if (i == 40 || i == 41) {
        cluster.put("status", "incomplete");
      } else if (i >= 494) {
        cluster.put("health", "down");
        ObjectNode cause = cluster.withObject("/findings/0");
        cause.put("message", Json.text(cause, "/message") + HOSTILE + "x".repeat(200));
      }
      clusters.add(cluster);
    }
    report.set("clusters", clusters);
    ObjectNode news = report.putObject("sinceLastRun").put("finishedAt", "2026-01-01T00:00:00Z");
    news.putArray("found").add(clusters.at("/495/findings/0/fingerprint"));
    news.putArray("cured");
    report.withObject("/clusters/495/findings/0/remedy").put("command", COMMAND + "   # a remark");
    Path file = cli.folder().resolve("page.html");
    Files.writeString(
        file,
        SampleReports.written(
            Format.HTML, regrouped(Json.mapper().treeToValue(report, Report.class))));
    return file.toUri().toString();
  }

  private static Report regrouped(Report report) {
    return SampleReports.part(report, report.clusters()).withSinceLastRun(report.sinceLastRun());
  }

  private void open(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", width < 500));
    browser.get(page);
  }

  private WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private void choose(String select, String value) {
    find(select + " option[value='" + value + "']").click();
  }

  private List<String> column(int number) {
    return texts(ROWS + " td:nth-child(" + number + ")");
  }

  private List<String> texts(String selector) {
    Object texts =
        browser.executeScript(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
            selector);
    return ((List<?>) requireNonNull(texts)).stream().map(String::valueOf).toList();
  }
}

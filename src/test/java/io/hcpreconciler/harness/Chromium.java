package io.hcpreconciler.harness;

import java.util.Map;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The Chromium and the chromedriver on the PATH. Selenium is given both, so it downloads none. */
public final class Chromium {
  private Chromium() {}

  /** Without them, skips the test; when CI=true, fails it. */
  public static ChromeDriver start() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Conda.required("chromium").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                // No name resolves, so the browser cannot call its maker's services.
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--no-proxy-server",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + Scratch.folder("chromium"));
    if (Scratch.IS_ROOT) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
    return new ChromeDriver(
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Conda.required("chromedriver").toFile())
            .build(),
        options);
  }
}

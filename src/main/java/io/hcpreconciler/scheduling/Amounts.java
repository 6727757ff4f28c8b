package io.hcpreconciler.scheduling;

import io.fabric8.kubernetes.api.model.Quantity;
import io.hcpreconciler.support.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Resources by name, in the scheduler's units: millicores for CPU, and whole units for the rest.
 *
 * @param readable false if a quantity could not be parsed, and was left out
 */
record Amounts(Map<String, Long> byName, boolean readable) {
  static final Amounts NONE = new Amounts(Map.of(), true);
  static final Amounts ONE_POD = new Amounts(Map.of("pods", 1L), true);

  // The bounds keep arithmetic on a hostile quantity cheap, and sums within a long.
  private static final Pattern QUANTITY =
      Pattern.compile(
          "\\+?(\\d{1,20}(\\.\\d{0,20})?|\\.\\d{1,20})([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d{1,2})?");
  private static final long MOST = 1L << 60;

  static Amounts of(Map<String, String> quantities) {
    Map<String, Long> parsed = new TreeMap<>();
    quantities.forEach(
        (name, text) -> {
          if (QUANTITY.matcher(text).matches()) {
            parsed.put(
                name,
                new Quantity(text)
                    .getNumericalAmount()
                    .movePointRight(name.equals("cpu") ? 3 : 0)
                    .min(BigDecimal.valueOf(MOST))
                    .setScale(0, RoundingMode.CEILING)
                    .longValue());
          }
        });
    return new Amounts(parsed, parsed.size() == quantities.size());
  }

  /**
   * What a pod reserves: its containers and sidecars, or its costliest init step if that is more.
   */
  static Amounts requestedBy(JsonNode podSpec) {
    Amounts running = NONE;
    Amounts peak = NONE;
    for (JsonNode init : Json.list(podSpec, "/initContainers")) {
      Amounts withIt = running.plus(ofContainer(init));
      peak = peak.merge(withIt, Math::max);
      running = PodSpec.isSidecar(init) ? withIt : running;
    }
    for (JsonNode container : Json.list(podSpec, "/containers")) {
      running = running.plus(ofContainer(container));
    }
    return running
        .merge(peak, Math::max)
        .merge(of(Json.strings(podSpec, "/resources/requests")), (containers, pod) -> pod)
        .plus(of(Json.strings(podSpec, "/overhead")))
        .plus(ONE_POD);
  }

  Amounts plus(Amounts other) {
    return merge(other, (a, b) -> Math.min(a + b, MOST));
  }

  long get(String name) {
    return byName.getOrDefault(name, 0L);
  }

  /** A limit stands in for a request that is left out. */
  private static Amounts ofContainer(JsonNode container) {
    Map<String, String> all = new HashMap<>(Json.strings(container, "/resources/limits"));
    all.putAll(Json.strings(container, "/resources/requests"));
    return of(all);
  }

  private Amounts merge(Amounts other, BinaryOperator<Long> combine) {
    Map<String, Long> merged = new TreeMap<>(byName);
    other.byName.forEach((name, amount) -> merged.merge(name, amount, combine));
    return new Amounts(merged, readable && other.readable);
  }
}

package io.hcpreconciler.config;

import io.hcpreconciler.faults.KnownFaults;
import io.hcpreconciler.finding.Severity;
import java.time.Clock;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the sections of the configuration file that are about the rules. */
final class PolicyReader {
  private final Map<String, ConfigPlace> mentions = new LinkedHashMap<>();

  private PolicyReader() {}

  static Policy read(ConfigValue root, Clock clock) {
    PolicyReader reader = new PolicyReader();
    return new Policy(
        root.optional("thresholds").map(PolicyReader::thresholds).orElse(Thresholds.DEFAULT),
        root.optional("severities").map(reader::severities).orElse(Map.of()),
        items(root, "waivers").stream().map(reader::waiver).toList(),
        root.optional("annotation-waivers")
            .map(PolicyReader::annotationWaivers)
            .orElse(AnnotationWaivers.DEFAULT),
        checks(items(root, "checks")),
        KnownFaults.BUILT_IN,
        Collections.unmodifiableMap(reader.mentions),
        clock);
  }

  private static List<ConfigValue> items(ConfigValue root, String section) {
    return root.optional(section).map(ConfigValue::items).orElse(List.of());
  }

  private static Thresholds thresholds(ConfigValue entry) {
    entry.requireKeys("stuck-after", "install-grace", "flapping-restarts");
    Thresholds usual = Thresholds.DEFAULT;
    return new Thresholds(
        entry.optional("stuck-after").map(ConfigValue::duration).orElse(usual.stuckAfter()),
        entry.optional("install-grace").map(ConfigValue::duration).orElse(usual.installGrace()),
        entry
            .optional("flapping-restarts")
            .map(ConfigValue::positiveInteger)
            .orElse(usual.flappingRestarts()));
  }

  private Map<String, Severity> severities(ConfigValue section) {
    Map<String, Severity> severities = new HashMap<>();
    section
        .fields()
        .forEach((rule, entry) -> severities.put(mention(rule, entry), entry.severity()));
    return Map.copyOf(severities);
  }

  private Waiver waiver(ConfigValue entry) {
    entry.requireKeys("rule", "cluster", "object", "fingerprint", "reason", "expires");
    if (Stream.of("rule", "cluster", "object", "fingerprint")
        .noneMatch(entry.fields()::containsKey)) {
      throw entry.refuse(
          "this would waive everything; give a rule, cluster, object or fingerprint");
    }
    return new Waiver(
        entry.optional("rule").map(rule -> mention(rule.text(), rule)).orElse(null),
        entry.optional("cluster").map(PolicyReader::cluster).orElse(null),
        entry.optional("object").map(PolicyReader::objectName).orElse(null),
        entry.optional("fingerprint").map(PolicyReader::fingerprint).orElse(null),
        entry.required("reason").text(),
        entry.optional("expires").map(PolicyReader::expiry).orElse(null),
        entry.place());
  }

  private static AnnotationWaivers annotationWaivers(ConfigValue entry) {
    return Stream.of(AnnotationWaivers.values())
        .filter(each -> each.kebab().equals(entry.scalar()))
        .findFirst()
        .orElseThrow(
            () ->
                entry.refuse(
                    "expected anywhere, outside-guests or nowhere, not '%s'"
                        .formatted(entry.scalar())));
  }

  private static String cluster(ConfigValue entry) {
    if (entry.text().startsWith("@") || entry.text().endsWith("@")) {
      throw entry.refuse("expected NS/NAME or NS/NAME@HUB");
    }
    return entry.text();
  }

  private static String objectName(ConfigValue entry) {
    if (entry.text().contains("/") || entry.text().contains(" ")) {
      throw entry.refuse("give the object's name alone, without its kind or namespace");
    }
    return entry.text();
  }

  private static String fingerprint(ConfigValue entry) {
    if (!entry.text().matches("[0-9a-f]{12}")) {
      throw entry.refuse("expected the 12 hexadecimal digits that the report shows");
    }
    return entry.text();
  }

  private static Instant expiry(ConfigValue entry) {
    return Waiver.expiry(entry.scalar())
        .orElseThrow(
            () ->
                entry.refuse(
                    "expected a date such as 2030-01-31 or a time such as 2030-01-31T18:00:00Z, not '%s'"
                        .formatted(entry.scalar())));
  }

  private static List<Check> checks(List<ConfigValue> entries) {
    Map<String, Check> checks = new LinkedHashMap<>();
    for (ConfigValue entry : entries) {
      Check check = Check.read(entry);
      if (checks.put(check.id(), check) != null) {
        throw entry.required("name").refuse("an earlier check is also " + check.id());
      }
    }
    return List.copyOf(checks.values());
  }

  private String mention(String idOrFamily, ConfigValue entry) {
    mentions.putIfAbsent(idOrFamily, entry.place());
    return idOrFamily;
  }
}

package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.support.SafeText;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a cloud or another provider said when it refused a load balancer or a DNS record. */
record ProviderError(String text) {
  private static final int LONGEST = 140;

  /** What the service controller and the ingress operator put before the provider's own words. */
  private static final Pattern PREAMBLE =
      Pattern.compile(
          "(?s).*(events like|Error syncing load balancer|failed to (ensure|replace) (load balancer|the record)): ");

  /** Short enough for a headline. */
  String gist() {
    return SafeText.clip(
        PREAMBLE.matcher(text).replaceFirst("").lines().findFirst().orElse(""), LONGEST);
  }

  /** Providers word these in many ways, so a match only chooses which advice comes first. */
  Optional<String> advice() {
    String said = text.toLowerCase(Locale.ROOT);
    if (Stream.of("denied", "authoriz", "forbidden", "credential").anyMatch(said::contains)) {
      return Optional.of(
          "Renew the cloud credentials that made the request, or grant them the right that was refused.");
    } else if (Stream.of("quota", "limit", "toomany").anyMatch(said::contains)) {
      return Optional.of("Raise the account's quota, or delete what it no longer uses.");
    }
    return said.contains("subnet")
        ? Optional.of(
            "Give it a subnet with free addresses in each zone. On AWS, tag the subnets for this cluster; one that faces the internet needs public ones.")
        : Optional.empty();
  }
}

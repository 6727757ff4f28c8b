package io.hcpreconciler.rules.topology;

import java.util.Arrays;
import java.util.regex.Pattern;

/** Why a cloud did not launch a machine. Clouds give no code for it, so the message decides. */
enum LaunchError {
  // Quota comes before capacity: AWS words a quota error as "more vCPU capacity than your limit".
  CREDENTIALS(
      "the cloud refuses the credentials",
      "Correct the cloud credentials, or grant them the permission that the message names.",
      "UnauthorizedOperation|AuthFailure|AuthorizationFailed|InvalidClientTokenId|AccessDenied|not authorized|credential|invalid_grant|invalid_client|permission"),
  QUOTA(
      "the account's quota is used up",
      "Raise the quota that the message names, or free some of it. Another zone shares the same quota.",
      "quota|(Vcpu|Instance|Volume)LimitExceeded|vCPU limit|MaxSpotInstanceCountExceeded"),
  ZONE(
      "the zone does not offer the instance type",
      "Use an instance type that the zone offers, or a zone that offers this one.",
      "not supported in your requested Availability Zone|machine ?type.{0,200}does not exist in zone"),
  CAPACITY(
      "the zone is out of capacity",
      "Wait for capacity, or ask for another instance type or zone.",
      "InsufficientInstanceCapacity|(insufficient|not have sufficient).{0,60}capacity|RESOURCE_POOL_EXHAUSTED|not have enough resources available|AllocationFailed|SkuNotAvailable"),
  VANISHED(
      "the instance is gone",
      "Find out who or what ended the instance.",
      "can't find created instance|instance.{0,60}(not found|terminated)"),
  OTHER("the provider reports an error", "Correct what the message names.", "");

  private final String phrase;
  private final String advice;
  private final Pattern pattern;

  LaunchError(String phrase, String advice, String pattern) {
    this.phrase = phrase;
    this.advice = advice;
    this.pattern = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
  }

  static LaunchError of(String message) {
    return Arrays.stream(values())
        .filter(error -> error.pattern.matcher(message).find())
        .findFirst()
        .orElse(OTHER);
  }

  String phrase() {
    return phrase;
  }

  String advice() {
    return advice;
  }
}

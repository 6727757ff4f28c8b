package io.hcpreconciler.faults;

import com.google.common.base.Splitter;
import io.hcpreconciler.evidence.Observation;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Infrastructure;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.StringSubstitutor;

/**
 * A known fault, the observation that shows it, and the values that its cause and advice may quote.
 *
 * @param length of the text that its pattern matched
 */
public record Match(Fault fault, Observation seen, Map<String, String> values, int length) {

  private static final Pattern HOSTED_FIELD = Pattern.compile("\\$\\{hosted(/[\\w/]+)");

  public String id() {
    return fault.id();
  }

  public boolean is(Fault.Trait trait) {
    return fault.traits().contains(trait);
  }

  /** Whether curing what its object needs would leave it as it is. */
  public boolean isItsOwn() {
    return !fault.restartHelps().orElse(true)
        && !is(Fault.Trait.SECONDARY)
        && (fault.about().isEmpty() || fault.about().equals(new Pod(seen.object()).component()));
  }

  /** Otherwise it says only what fails, and the words that it was found in may still say why. */
  public boolean tellsWhy() {
    return !(is(Fault.Trait.GENERAL) || is(Fault.Trait.QUOTED))
        && (!fault.pattern().isEmpty() || fault.restartHelps().isPresent());
  }

  /** In an SRE's words, followed by the cluster's where those say more. */
  public String cause() {
    String cause = SafeText.brief(filled(fault.cause()));
    return is(Fault.Trait.QUOTED)
        ? Words.because(
            cause,
            Words.gist(
                seen.text().isBlank() && seen.source() != Observation.Source.STATE
                    ? seen.reason()
                    : seen.text()))
        : cause;
  }

  /** The headline of its remedy. */
  public String summary() {
    return filled(fault.summary().isEmpty() ? fault.advice().get(0) : fault.summary());
  }

  public List<String> advice() {
    return Stream.concat(
            fault.advice().stream().map(this::filled),
            Stream.of(fault.runbook()).filter(url -> !url.isEmpty()).map(url -> "Runbook: " + url))
        .toList();
  }

  /**
   * With the values that only its cluster has: {@code ${hosted/spec/field}} and {@code ${infraID}}.
   */
  public Match in(Cluster cluster) {
    Map<String, String> all = new HashMap<>(values);
    Optional<HostedCluster> hosted = cluster.hostedCluster();
    HOSTED_FIELD
        .matcher(fault.advice().toString())
        .results()
        .forEach(
            field ->
                hosted.ifPresent(
                    each ->
                        all.put(
                            "hosted" + field.group(1),
                            Json.text(each.resource().json(), field.group(1)))));
    if (fault.advice().toString().contains("${infraID")) {
      hosted
          .map(HostedCluster::infraId)
          .or(() -> cluster.infrastructure().map(Infrastructure::infraId))
          .ifPresent(id -> all.put("infraID", id));
    }
    return new Match(fault, seen, all, length);
  }

  /** A value stays one word of a command between backticks, and cannot begin another. */
  private String filled(String template) {
    List<String> parts = Splitter.on('`').splitToList(template);
    return IntStream.range(0, parts.size())
        .mapToObj(i -> filled(parts.get(i), i % 2 == 0 ? UnaryOperator.identity() : Shell::quote))
        .collect(Collectors.joining("`"));
  }

  /** A pointer gives a field of the object, and what follows {@code :-} stands in for no value. */
  private String filled(String template, UnaryOperator<String> quoting) {
    return new StringSubstitutor(
            key -> {
              String value =
                  key.startsWith("/")
                      ? Json.text(seen.object().json(), key)
                      : values.getOrDefault(key, "");
              return value.isEmpty() && template.contains(key + ":-")
                  ? null
                  : quoting.apply(SafeText.brief(value).replace('`', '\''));
            })
        .setDisableSubstitutionInValues(true)
        .replace(template);
  }
}

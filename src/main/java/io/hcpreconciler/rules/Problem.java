package io.hcpreconciler.rules;

import io.hcpreconciler.faults.Fault;
import io.hcpreconciler.faults.Match;
import io.hcpreconciler.finding.Fingerprint;
import io.hcpreconciler.finding.NodeFit;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.SharedCause;
import io.hcpreconciler.graph.Trouble;
import io.hcpreconciler.graph.Vertex;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.SafeText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A finding as a rule states it, before it has a cause or a proven remedy.
 *
 * @param detail tells apart a rule's problems with one object; part of the fingerprint, so it holds
 *     nothing that changes from run to run
 * @param field the JSON pointer of what is wrong, which gives the line in a file
 * @param fault the id of the known fault that it matches
 * @param isDiagnosed whether the rule has read the reason out of the objects' words itself
 * @param proposals tried in order; the first that is proven becomes the remedy
 * @param manual the remedy if none is
 */
public record Problem(
    String rule,
    Severity severity,
    Resource subject,
    String detail,
    String field,
    String message,
    List<String> evidence,
    List<NodeFit> nodes,
    Optional<String> fault,
    boolean isDiagnosed,
    Trouble trouble,
    Optional<SharedCause> shared,
    List<Proposal> proposals,
    Remedy manual)
    implements Verdict {

  public static Builder error(RuleDeclaration rule, Resource subject, String message) {
    return of(rule, Severity.ERROR, subject, message);
  }

  public static Builder warning(RuleDeclaration rule, Resource subject, String message) {
    return of(rule, Severity.WARNING, subject, message);
  }

  public static Builder of(
      RuleDeclaration rule, Severity severity, Resource subject, String message) {
    return new Builder(rule.id(), severity, subject, message);
  }

  public String fingerprint(ClusterId cluster) {
    return Fingerprint.of(cluster, rule, subject.ref(), detail);
  }

  /** The same problem, told better. Its fingerprint and its links stay. */
  public Problem retold(
      String headline, List<String> lines, Optional<String> known, Remedy advice) {
    return new Problem(
        rule,
        severity,
        subject,
        detail,
        field,
        headline,
        lines.stream().distinct().toList(),
        nodes,
        known,
        isDiagnosed,
        trouble,
        shared.map(
            cause -> cause.message().equals(message) ? cause.saying(headline, advice) : cause),
        proposals,
        advice);
  }

  /** Ends in {@link #otherwise}, so that no problem leaves a person without a next step. */
  public static final class Builder {
    private static final int LONGEST_EVIDENCE = 1_000;
    private final String rule;
    private final Severity severity;
    private final Resource subject;
    private final String message;
    private final List<String> evidence = new ArrayList<>();
    private final List<Proposal> proposals = new ArrayList<>();
    private final List<Vertex> objects = new ArrayList<>();
    private final List<Vertex> awaited = new ArrayList<>();
    private Set<ObjectRef> parts = Set.of();
    private Set<ObjectRef> accounted = Set.of();
    private List<Node> lacking = List.of();
    private Optional<Match> fault = Optional.empty();
    private Optional<Instant> since = Optional.empty();
    private String sameAs = "";
    private boolean stops;
    private boolean isExplained;
    private boolean isOutage;
    private boolean isDiagnosed;
    private Optional<SharedCause> shared = Optional.empty();
    private List<NodeFit> nodes = List.of();
    private String detail = "";
    private String field = "";

    private Builder(String rule, Severity severity, Resource subject, String message) {
      this.rule = rule;
      this.severity = severity;
      this.subject = subject;
      this.message = message;
      this.stops = severity == Severity.ERROR;
      objects.add(Vertex.of(subject));
    }

    public Builder detail(String text) {
      detail = text;
      return this;
    }

    public Builder field(String pointer) {
      field = pointer;
      return this;
    }

    public Builder evidence(String line) {
      evidence.add(line);
      return this;
    }

    public Builder evidence(List<String> lines) {
      evidence.addAll(lines);
      return this;
    }

    public Builder nodes(List<NodeFit> fits) {
      nodes = List.copyOf(fits);
      return this;
    }

    public Builder fault(Optional<Match> known) {
      fault = known;
      return this;
    }

    /** The rule has found the reason by itself, so no known fault is sought in its words. */
    public Builder diagnosed(boolean bySelf) {
      isDiagnosed = bySelf;
      return this;
    }

    /** When it began, by the cluster's own timestamps. */
    public Builder since(Optional<Instant> start) {
      since = start;
      return this;
    }

    // The rest of its place in the graph: see Trouble.

    public Builder about(Vertex other) {
      objects.add(other);
      return this;
    }

    public Builder stops(boolean isOutOfService) {
      stops = isOutOfService;
      return this;
    }

    public Builder explained(boolean byItsOwnFault) {
      isExplained = byItsOwnFault;
      return this;
    }

    public Builder waitsFor(Vertex other) {
      awaited.add(other);
      return this;
    }

    public Builder consistsOf(Stream<Resource> podsOrNodes) {
      parts = podsOrNodes.map(Resource::ref).collect(Collectors.toSet());
      return this;
    }

    public Builder accountsFor(Stream<Resource> podsOrNodes) {
      accounted = podsOrNodes.map(Resource::ref).collect(Collectors.toSet());
      return this;
    }

    public Builder lacks(List<Node> absent) {
      lacking = absent;
      return this;
    }

    public Builder sameAs(String key) {
      sameAs = key.isEmpty() ? "" : rule + " " + key;
      return this;
    }

    public Builder outage(boolean down) {
      isOutage = down;
      return this;
    }

    public Builder shares(Optional<SharedCause> cause) {
      shared = cause;
      return this;
    }

    public Builder propose(Proposal proposal) {
      proposals.add(proposal);
      return this;
    }

    /** What a person must do if no proposal is proven. */
    public Problem otherwise(String summary, String... instructions) {
      return otherwise(summary, List.of(instructions));
    }

    public Problem otherwise(String summary, List<String> instructions) {
      List<Vertex> at =
          Stream.concat(
                  Stream.of(rule.substring(rule.indexOf('/') + 1)), fault.map(Match::id).stream())
              .flatMap(aspect -> objects.stream().map(object -> object.as(aspect)))
              .toList();
      String words = message + "\n" + String.join("\n", evidence);
      return new Problem(
          rule,
          severity,
          subject,
          detail,
          field,
          SafeText.withoutCredentials(message),
          evidence.stream()
              .map(SafeText::withoutCredentials)
              .map(line -> SafeText.clip(line, LONGEST_EVIDENCE))
              .distinct()
              .toList(),
          nodes,
          fault.filter(match -> !match.is(Fault.Trait.GENERAL)).map(Match::id),
          isDiagnosed || fault.filter(Match::tellsWhy).isPresent(),
          new Trouble(
              subject,
              severity,
              since,
              words,
              at,
              stops || isOutage,
              isOutage,
              isExplained,
              awaited,
              parts,
              accounted,
              lacking,
              sameAs),
          shared,
          List.copyOf(proposals),
          Remedy.manual(summary, instructions.stream().distinct().toList()));
    }
  }
}

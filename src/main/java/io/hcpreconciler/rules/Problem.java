package io.hcpreconciler.rules;

import io.hcpreconciler.finding.NodeFit;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.SharedCause;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.SafeText;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A finding as a rule states it, before it has a cause or a proven remedy.
 *
 * @param detail tells apart a rule's problems with one object; part of the fingerprint, so it holds
 *     nothing that changes from run to run
 * @param field the JSON pointer of what is wrong, which gives the line in a file
 * @param blamed the objects whose own problem would explain this one
 * @param breaks the parts that it puts out of order
 * @param follows the parts whose failure would explain it
 * @param isOutage whether it makes the cluster's health "down"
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
    List<ObjectRef> blamed,
    Set<Part> breaks,
    Set<Part> follows,
    boolean isOutage,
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

  /** Stored by users, in waivers and in the database: never change what goes into it. */
  public String fingerprint(ClusterId cluster) {
    return Digest.of(
            cluster.key(),
            rule,
            subject.api().kebab(),
            subject.kind(),
            subject.namespace(),
            subject.name(),
            detail)
        .substring(0, 12);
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
    private final List<ObjectRef> blamed = new ArrayList<>();
    private final Set<Part> breaks = EnumSet.noneOf(Part.class);
    private final Set<Part> follows = EnumSet.noneOf(Part.class);
    private boolean isOutage;
    private Optional<SharedCause> shared = Optional.empty();
    private List<NodeFit> nodes = List.of();
    private String detail = "";
    private String field = "";

    private Builder(String rule, Severity severity, Resource subject, String message) {
      this.rule = rule;
      this.severity = severity;
      this.subject = subject;
      this.message = message;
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

    public Builder blames(Resource object) {
      blamed.add(object.ref());
      return this;
    }

    public Builder breaks(Part... parts) {
      breaks.addAll(List.of(parts));
      return this;
    }

    /**
     * Only for a problem without proposals: a failed read that hides its cause withholds nothing.
     */
    public Builder follows(Part... parts) {
      follows.addAll(List.of(parts));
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
          List.copyOf(blamed),
          Set.copyOf(breaks),
          Set.copyOf(follows),
          isOutage,
          shared,
          List.copyOf(proposals),
          Remedy.manual(summary, instructions.stream().distinct().toList()));
    }
  }
}

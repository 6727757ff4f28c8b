package io.hcpreconciler.finding;

/** A rule that could not judge a cluster, or a part of it. */
public record Unchecked(String rule, String reason) {}

package io.hcpreconciler.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** What one rule says about each of several clusters. */
public final class Table {
  private final String rule;
  private final List<DynamicTest> rows = new ArrayList<>();

  public Table(String rule) {
    this.rule = rule;
  }

  /** See {@link TestCluster#said}. */
  public Table row(String name, TestCluster cluster, String said) {
    rows.add(DynamicTest.dynamicTest(name, () -> assertThat(cluster.said(rule)).isEqualTo(said)));
    return this;
  }

  public Stream<DynamicTest> tests() {
    return rows.stream();
  }
}

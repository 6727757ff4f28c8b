package io.hcpreconciler.apply;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HolderTest {
  private final Holder us = new Holder("here", ProcessHandle.current().pid(), "a");

  @Test
  void onlyAProcessThatWeCouldSeeAndDoNotIsDead() throws Exception {
    Process ended = new ProcessBuilder("true").start();
    ended.waitFor();

    assertThat(us.outlives(new Holder("here", ended.pid(), "b").identity())).isTrue();
    assertThat(us.outlives(new Holder("elsewhere", ended.pid(), "b").identity())).isFalse();
    assertThat(us.outlives(new Holder("here", us.pid(), "b").identity())).isFalse();
    assertThat(us.outlives("somebody")).isFalse();
  }
}

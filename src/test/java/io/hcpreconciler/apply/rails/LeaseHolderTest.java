package io.hcpreconciler.apply.rails;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LeaseHolderTest {
  private final LeaseHolder us = new LeaseHolder("here", ProcessHandle.current().pid(), "a");

  @Test
  void onlyAProcessThatWeCouldSeeAndDoNotIsDead() throws Exception {
    Process ended = new ProcessBuilder("true").start();
    ended.waitFor();

    assertThat(us.outlives(new LeaseHolder("here", ended.pid(), "b").identity())).isTrue();
    assertThat(us.outlives(new LeaseHolder("elsewhere", ended.pid(), "b").identity())).isFalse();
    assertThat(us.outlives(new LeaseHolder("here", us.pid(), "b").identity())).isFalse();
    assertThat(us.outlives("somebody")).isFalse();
  }
}

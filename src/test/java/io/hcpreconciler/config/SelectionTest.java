package io.hcpreconciler.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.snapshot.ClusterId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SelectionTest {

  @Test
  void everyClusterIsInOneShardWhetherTheyCountFromZeroOrOne() {
    List<ClusterId> fleet =
        IntStream.range(0, 400)
            .mapToObj(i -> ClusterId.hosted("clusters", "c-" + i, null))
            .toList();
    for (int first : List.of(0, 1)) {
      List<List<ClusterId>> shards =
          IntStream.range(first, first + 4)
              .mapToObj(i -> fleet.stream().filter(Shard.parse(i + "/4")::holds).toList())
              .toList();

      assertThat(shards).allSatisfy(shard -> assertThat(shard).hasSizeBetween(70, 130));
      assertThat(shards.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(fleet);
    }
  }
}

package io.hcpreconciler.objects;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.snapshot.Snapshots;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolMachineTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {conditions: [{type: DrainingSucceeded, status: 'False', message: held}]} | held
      {conditions: [{type: Deleting, status: 'True', message: held}]} | held
      {conditions: [{type: PreDrainDeleteHookSucceeded, status: 'False'}], v1beta2: {conditions: [{type: Deleting, status: 'True', message: hook}]}} | hook
      {deprecated: {v1beta1: {conditions: [{type: VolumeDetachSucceeded, status: 'False', message: disk}]}}} | disk
      {conditions: [{type: DrainingSucceeded, status: 'True', message: done}, {type: Deleting, status: 'False'}]} |
      """)
  void saysWhatItsDeletionWaitsForInEitherVersion(String status, String message) {
    PoolMachine machine =
        new PoolMachine(new Resource(Api.MANAGEMENT, Snapshots.json("{status: " + status + "}")));

    assertThat(machine.deletionObstacle().map(Condition::message))
        .isEqualTo(Optional.ofNullable(message));
  }
}

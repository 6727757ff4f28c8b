package io.hcpreconciler.rules;

import static io.hcpreconciler.rules.FlagRule.error;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.PatchFiles;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProverTest {
  private static final Cluster CLUSTER = FlagRule.cluster("spec: {broken: true, old: true}");
  private static final Resource HOSTED = CLUSTER.all(Input.HOSTED_CLUSTER).get(0);

  @Test
  void aPatchThatCuresIsOfferedThoughAnOlderErrorRemains() {
    Remedy remedy = remedy(setSpec("{old: true}"));

    assertThat(remedy.mode()).isEqualTo(Remedy.Mode.REVIEW);
    assertThat(remedy.proof()).isEqualTo("the spec is {\"old\":true}");
    assertThat(remedy.risk()).isEqualTo("Its own risk.");
    assertThat(((Step.Patch) remedy.steps().get(0)).file())
        .matches(PatchFiles::isOurs)
        .endsWith("-01.json");
    assertThat(Json.isTrue(HOSTED.json(), "/spec/broken")).as("the snapshot is untouched").isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{broken: true}", "{fresh: true}", "{broken: unsure}", "{fresh: throw}"})
  void aPatchIsRefusedIfTheProblemStaysAnErrorAppearsOrARuleCanNoLongerTell(String spec) {
    assertThat(remedy(setSpec(spec))).isEqualTo(Remedy.manual("by hand", List.of()));
  }

  @Test
  void aNewWarningGoesIntoTheRisk() {
    assertThat(remedy(setSpec("{fragile: true}")).risk())
        .isEqualTo("Its own risk. Afterwards: fragile (flag/fragile).");
  }

  @Test
  void theFirstProposalThatIsProvenWins() {
    assertThat(
            remedy(setSpec("{fresh: true}"), setSpec("{second: 2}"), setSpec("{third: 3}"))
                .summary())
        .isEqualTo("{second: 2}");
  }

  @Test
  void aPatchWhoseTestFailsIsRefused() {
    List<PatchOp> stale =
        List.of(new PatchOp("test", "/spec", Json.object()), PatchOp.remove("/spec"));

    assertThat(remedy(proposal("stale", stale, UnaryOperator.identity())).mode())
        .isEqualTo(Remedy.Mode.MANUAL);
  }

  @Test
  void whatControllersWouldDoAfterwardsCounts() {
    Proposal proposal =
        proposal(
            "nudge", List.of(PatchOp.remove("/spec/old")), patched -> FlagRule.cluster("spec: {}"));

    assertThat(remedy(proposal).summary()).isEqualTo("nudge");
  }

  private static Remedy remedy(Proposal... proposals) {
    return FlagRule.examine(
            CLUSTER,
            error("broken", proposals),
            error("old"),
            error("fresh"),
            FlagRule.warning("fragile"))
        .findings()
        .get(0)
        .remedy();
  }

  private static Proposal setSpec(String yaml) {
    return proposal(
        yaml, List.of(PatchOp.replace("/spec", Snapshots.json(yaml))), UnaryOperator.identity());
  }

  private static Proposal proposal(
      String summary, List<PatchOp> patch, UnaryOperator<Cluster> aftermath) {
    return new Proposal.Patches(
        Remedy.Mode.REVIEW,
        summary,
        "Its own risk.",
        List.of(new Step.Patch(HOSTED, patch)),
        aftermath,
        after -> "the spec is " + after.all(Input.HOSTED_CLUSTER).get(0).json().get("spec"));
  }
}

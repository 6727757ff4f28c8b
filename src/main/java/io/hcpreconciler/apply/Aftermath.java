package io.hcpreconciler.apply;

import io.hcpreconciler.model.ClusterReport;
import io.hcpreconciler.model.Remedy;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.Treatment;
import java.util.Optional;

/**
 * What an interrupted run left on one cluster: writes in doubt, steps not sent, a cure not seen.
 */
record Aftermath(Patient patient, Treatment left) {
  /**
   * Empty if there is no outcome to report, as when nothing had been written.
   *
   * @param mayGoOn whether this run is allowed the remedy, and so may send the rest of it
   */
  Optional<Treatment.Ending> clearUp(boolean mayGoOn) throws Setback {
    Patient.Look look = patient.examine();
    String uid = look.cluster().uid();
    if (look.report().status() == ClusterReport.Status.SKIPPED
        || (!uid.isEmpty() && !uid.equals(left.intake().clusterUid()))) {
      left.changes()
          .forEach(change -> patient.context().journal().settle(change, Change.State.UNKNOWN));
      return drop("the cluster has been deleted since");
    }
    Treatment treatment = patient.writer().settle(left);
    if (treatment.ending() != null) {
      return Optional.empty();
    }
    Course course = new Course(patient, treatment);
    if (!mayGoOn && course.isHalfway()) {
      patient.note(
          "run "
              + left.run()
              + " stopped halfway through "
              + left.intake().finding().rule()
              + "; repeat its command to finish it");
      return Optional.empty();
    }
    patient.lease().hold();
    if (!treatment.hasWritten()) {
      patient.giveBack(left.intake());
      return drop("interrupted before its first write");
    }
    patient.note(
        "finishing what run " + left.run() + " began: " + left.intake().remedy().summary());
    return Optional.of(course.finish(mayGoOn));
  }

  private Optional<Treatment.Ending> drop(String why) {
    if (left.ending() == null) {
      patient
          .context()
          .journal()
          .end(left.id(), patient.context().run(), Treatment.Ending.of(Remedy.Outcome.STALE, why));
    }
    return Optional.empty();
  }
}

package io.hcpreconciler.rules;

import io.hcpreconciler.snapshot.Cluster;

/** Tells whether one problem is why there is another. It sees the inputs of both rules. */
public interface Link {
  Link SAME_OBJECT =
      (cluster, cause, symptom) -> symptom.subject().ref().equals(cause.subject().ref());

  /** The symptom names the object that the cause is about. */
  Link BLAMED = (cluster, cause, symptom) -> symptom.blamed().contains(cause.subject().ref());

  boolean holds(Cluster cluster, Problem cause, Problem symptom);
}

@import io.hcpreconciler.finding.*
@param ClusterReport cluster
@param Finding finding
@param boolean isNew
!{String standing = Wording.standing(cluster, finding);}
<span class="badge ${standing}" title="${standing}">${finding.causedBy() == null ? standing : "symptom"}</span> ${finding.message()}@if(isNew) <span class="new">new</span>@endif
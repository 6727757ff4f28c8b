@import io.hcpreconciler.finding.*
@param PageEntry.OfCluster entry
@param Finding finding
@param boolean isNew
!{String standing = Wording.standing(entry.report(), finding);}
@if(finding.causedBy() != null && entry.isOutage(finding))<span class="badge down">outage</span>@else<span class="badge ${standing}" title="${standing}">${finding.causedBy() == null ? standing : "symptom"}</span>@endif ${finding.message()}@if(isNew) <span class="new">new</span>@endif
@import io.hcpreconciler.finding.*
@import io.hcpreconciler.support.Words
@param HtmlReport page
@param Urgency urgency
@if(page.hasSection(urgency))
!{var entries = page.triage().entries(urgency);}
!{long count = page.triage().count(urgency);}
!{long above = page.triage().countAbove(urgency);}
!{boolean open = page.showsOpen(urgency);}
!{int first = urgency == Urgency.DOWN ? entries.size() : HtmlReport.FIRST_LINES;}
<section id="${urgency.kebab()}" class="${urgency.kebab()}">
<h2><span class="mark">${urgency.title()}</span>@if(count > 0) <small>${Words.count(count, "cluster")}@if(above > 0), ${above} of them in an incident above@endif</small>@endif</h2>
@if(urgency == Urgency.INCOMPLETE && !page.report().unread().isEmpty())
  <ul class="card lines unread">
    @for(Unread source : page.report().unread())<li>@if(source.hub() != null)<b>Hub ${source.hub()}</b> · @endif${source.display()}</li>@endfor
    <li class="muted">The clusters there may be in any state, and may be missing from this page.</li>
  </ul>
@endif
@if(!entries.isEmpty())
  @template.folded(items = entries.stream().map(entry -> @`@if(entry instanceof PageEntry.OfIncident incident)@template.incident(page, incident, open)@elseif(entry instanceof PageEntry.OfCluster cluster)@template.cluster(page, cluster, open)@endif`).toList(), first = first)
@endif
</section>
@endif

@import io.hcpreconciler.finding.*
@import io.hcpreconciler.support.Words
@param HtmlReport page
@param Incident incident
!{Report report = page.report();}
<section id="i${incident.id()}" class="card incident ${incident.severity().kebab()}">
  <h2>${Words.capital(Wording.name(report, incident))}</h2>
  <article>
  <div class="diagnosis">
    <h3><span class="badge">${incident.severity().kebab()}</span> ${Wording.headline(incident)}</h3>
    <p class="where muted">${Wording.where(incident)} · <code>${incident.id()}</code></p>
    <ul>@for(String line : incident.evidence())<li>${line}</li>@endfor</ul>
  </div>
  @template.remedy(incident.remedy())
  </article>
  <nav class="members" aria-label="Its clusters">
    @for(ClusterReport member : report.membersOf(incident))
      <a href="#c${page.clusters().indexOf(member)}" class="${member.health().kebab()}" title="${Wording.part(incident, member)}">${Wording.title(report, member)} <b>${Wording.health(member)}</b></a>
    @endfor
  </nav>
</section>

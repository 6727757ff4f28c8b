@import io.hcpreconciler.finding.*
@import io.hcpreconciler.support.Words
@param HtmlReport page
@param PageEntry.OfCluster entry
@param boolean open
!{ClusterReport cluster = entry.report();}
!{var headlines = entry.headlines();}
!{int others = cluster.causes().size() - headlines.size();}
!{var since = headlines.isEmpty() ? null : headlines.get(0).since();}
<details id="${entry.anchor()}" class="entry cluster ${entry.urgency().kebab()}" open="${open}">
<summary>
  <span class="who"><h3>${entry.name()}</h3>@if(entry.isNew()) <span class="new">new</span>@endif
  <span class="facts"><span class="mark ${entry.colour().kebab()}">${entry.colour().word()}</span> ${HtmlReport.joined(entry.hubBesideName(), cluster.version(), cluster.platform())}@if(since != null) <time datetime="${since.toString()}">since ${page.time(since)}</time>@endif</span></span>
  <span class="gist">
  @if(entry.colour() == ClusterColour.INCOMPLETE)
    <span class="cause">${Words.capital(Wording.mainReason(cluster))}</span>
    <span class="muted">It may be in any state. Look at it by hand until a run can read it.</span>
  @endif
  @for(Finding cause : headlines)
    !{boolean isOpen = entry.isOpen(cause);}
    <span class="cause">@if(!isOpen)${Words.capital(Wording.standing(cluster, cause))}: @endif${cause.message()}</span>
    @if(entry.outageOf(cause).isPresent())<span class="outage">${entry.outageOf(cause).get().message()}</span>@endif
    @if(isOpen && page.fix(cause).isPresent())<span class="fix">${page.fix(cause).get()}</span>@endif
  @endfor
  @if(others > 0)<span class="muted">and ${Words.count(others, "other cause")}</span>@endif
  @if(entry.isIncomplete() && entry.colour() != ClusterColour.INCOMPLETE)<span class="mark incomplete">not read in full</span>@endif
  </span>
</summary>
@if(entry.isIncomplete())
  <p class="doubt incomplete"><b class="mark">Not read in full, so more may be wrong.</b> ${Words.capital(Wording.mainReason(cluster))}</p>
@endif
@for(Finding cause : entry.causes())
  !{Incident incident = page.report().incidentOf(cause).orElse(null);}
  !{var symptoms = entry.symptomsOf(cause);}
  <article>
  <div class="diagnosis">
    <h4>@template.heading(entry, cause, page.triage().isNew(cause))</h4>
    @template.finding(page, cluster, cause)
    @if(incident != null)<p>The cause is shared: see <a href="#i${incident.id()}">the incident</a>.</p>@endif
  </div>
  @if(Wording.ownRemedy(page.report(), cause).isPresent())
    @template.remedy(cause.remedy())
  @endif
  @if(!symptoms.isEmpty())
    <div class="chain"><h5>It causes</h5>
    @for(Finding symptom : symptoms)
      <details class="symptom" open="${symptoms.size() <= 2}"><summary>@template.heading(entry, symptom, page.triage().isNew(symptom) && !page.triage().isNew(cause))</summary>
      @template.finding(page, cluster, symptom)
      </details>
    @endfor
    </div>
  @endif
  </article>
@endfor
@if(cluster.timeline() != null && !cluster.timeline().isEmpty())
  <div class="timeline"><h5>Timeline</h5><ol>
  @for(Happening line : cluster.timeline())
    <li class="${entry.isOnset(line) ? "onset" : null}"><time datetime="${line.time().toString()}">${page.time(line.time())}</time> <span><b>${line.object().kind()} ${line.object().name()}</b> ${line.what()}</span></li>
  @endfor
  </ol></div>
@endif
<footer>
  @for(var unchecked : Wording.uncheckedByReason(cluster).entrySet())
    <details><summary>${Words.count(unchecked.getValue().size(), "rule")} not checked: ${unchecked.getKey()}</summary><code>${String.join(", ", unchecked.getValue())}</code></details>
  @endfor
  <p>${HtmlReport.joined(Words.capital(cluster.type().kebab()) + " cluster, read " + HtmlReport.minute(cluster.readAt()), cluster.management())}</p>
  @if(!cluster.labels().isEmpty())<p>@template.labels(cluster)</p>@endif
</footer>
</details>

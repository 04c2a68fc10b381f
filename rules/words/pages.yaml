description: What tells a page's furniture from its article. The code reads each class by name.

classes:
  # A sentence with one of these is furniture.
  boilerplate: [cookies, subscribe, newsletter, newsletters, sign up, log in, read more, getty images,
    file photo, ap photo, javascript, this site, this website, our website, pictured, new tab, new window,
    external link, this article, this story, photo by, photo courtesy, image caption, image copyright,
    media playback, scroll down]
  # So is the whole of a paragraph with one of these,
  notices: [click here, tap here, all rights reserved, your browser, privacy policy, follow us,
    contributed to this report, your comment, your email, your inbox, continue reading, keep reading,
    already a subscriber, subscribers only, subscriber only, subscribe now, subscribe today, free articles,
    free stories, our journalism, our newsletter, our newsletters, our readers, affiliate links,
    we use cookies, uses cookies, sign up for our, sign up to our, download our app, article limit,
    reserved for subscribers, available to subscribers, paying subscribers, to read on, read the full,
    your consent, your permission, your privacy settings, your cookie, cookie settings, cookie policy,
    consent settings, privacy center, privacy centre, privacy notice, allow and continue,
    accept and continue, this embed, this embedded, view this content, see this content,
    load this content, display this content, show this content]
  # and of one that speaks to the reader, outside a quotation, about one of `offers`.
  reader: [you, your, our, please, click, clicking]
  offers: [subscribe, subscription, subscriber, subscribers, subscribing, paywall, newsletter, newsletters,
    articles, stories, journalism, membership, free trial, unlimited access, full access, digital access,
    sign in, sign up, log in, logged in, register, ad blocker, adblocker, ad blocking, cookies, emails,
    unsubscribe, donate, donation, an account, your account, premium content,
    external content, third party content, embedded content, embedded, embeds, external media,
    personal data, content provided by, content from, load the video, loading the video, social media content]

  # A line of only this stands outside the article's flow, so a pair may span it.
  advert_labels: [advertisement, advertisements, advert, ad, advertising, sponsored, story continues below,
    article continues below, story continues below advertisement, article continues after advertisement,
    continue reading below, advertisement continue reading below, scroll to continue]
  # So does a headline after one of these and a colon or a dash.
  teaser_labels: [read more, read also, also read, read next, read, related, related story, related stories,
    related article, related articles, related content, related coverage, see also, see more, more,
    more on this, watch, also watch, listen, video, don't miss, must read, recommended, up next, trending]
  # A paragraph after one of these and a colon is no part of the story.
  note_labels: [photo, photos, photograph, image, picture, caption, credit, source, sources, note,
    editor's note, correction, disclosure, disclaimer, above, below, left, right, tags, gallery]
  agencies: [ap, afp, reuters, cnn, upi, pti, ians, ani, xinhua, bloomberg, dpa, aap, cbs, bbc]

  # Parts of an element's class or id, cut at hyphens, underscores and capitals.
  caption_marks: [caption, captions, credit, credits, cutline]
  aside_marks: [related, recommended, promo, teaser, newsletter, signup, subscribe, subscription, byline,
    bio, comment, comments, tweet, instagram, embed, pullquote, blockquote, factbox, infobox, sidebar,
    advert, advertisement, sponsored, consent, cookie, disclaimer, footnote, footnotes, gallery, cta]
  # Some sites mark the article itself with these, so they count only if the text speaks to the reader.
  paywall_marks: [paywall, gate, regwall, meter, metered, barrier, premium, subscriber, locked]
  # Inside a sentence, text that may show only under the pointer.
  popup_marks: [tooltip, tooltiptext, popover, popup, hovercard, rollover, footnote, sidenote]
  # Whole class names.
  hidden_classes: [sr-only, sronly, visually-hidden, visuallyhidden, screen-reader-text, screen-reader-only,
    screenreader, show-for-sr, element-invisible, offscreen, off-screen, a11y-hidden, assistive-text]
  # The same, but another class may undo these on a wide screen.
  maybe_hidden_classes: [hidden, hide, d-none, is-hidden, invisible]

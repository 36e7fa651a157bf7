function s(t){let e=document.querySelector('link[rel="stylesheet"][href^="/static/"]')?.sheet;e?.insertRule(`@media all{${t}}`,e.cssRules.length-1)}export{s as a};

import{I as o}from"/static/chunk-7AVFYDNK.js";var i=t=>`/api/nights/${encodeURIComponent(t)}`,r=t=>o("GET",i(t));export{i as a,r as b};

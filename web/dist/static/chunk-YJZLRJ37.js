import{I as o}from"/static/chunk-2KRAR3H3.js";var i=t=>`/api/nights/${encodeURIComponent(t)}`,r=t=>o("GET",i(t));export{i as a,r as b};

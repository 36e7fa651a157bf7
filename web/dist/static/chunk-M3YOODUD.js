import{H as o}from"/static/chunk-MWK5T3KU.js";var i=t=>`/api/nights/${encodeURIComponent(t)}`,r=t=>o("GET",i(t));export{i as a,r as b};

import{B as o}from"/static/chunk-FA4SJFX5.js";var i=t=>`/api/nights/${encodeURIComponent(t)}`,r=t=>o("GET",i(t));export{i as a,r as b};

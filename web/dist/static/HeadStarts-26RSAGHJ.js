import{a as o}from"/static/chunk-B7UMJECJ.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-ZYAM4V2I.js";export{o as HeadStarts};

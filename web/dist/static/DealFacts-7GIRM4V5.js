import{a as o}from"/static/chunk-JKUMKMKW.js";import"/static/chunk-7AVFYDNK.js";export{o as DealFacts};

import{a as o}from"/static/chunk-6ZBHNRNQ.js";import"/static/chunk-GL2HA5F2.js";export{o as DealFacts};
